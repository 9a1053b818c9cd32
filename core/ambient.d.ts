/** A hash of `core`, set by the build. State folded by other code is thrown away and folded again. */
declare const __STATE_VERSION__: string;

/** Every runtime has it, but the plain ECMAScript typings don't. */
declare function structuredClone<T>(value: T): T;

// Its own types would bring all of Node's in with them.
declare module "papaparse" {
  const Papa: {
    parse(
      text: string,
      options: { delimiter: string; newline: string; preview?: number },
    ): { data: string[][]; errors: { type: string; row?: number }[] };
    unparse(rows: readonly (readonly string[])[], options: { newline: string }): string;
  };
  export default Papa;
}
