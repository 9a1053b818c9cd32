/** A hash of `core`, set by the build. State folded by other code is thrown away and folded again. */
declare const __STATE_VERSION__: string;

/** Every runtime has it, but the plain ECMAScript typings don't. */
declare function structuredClone<T>(value: T): T;
