import type { ComponentChildren } from "preact";
import { RequestError } from "../../client/http.ts";
import type { Lab } from "../../client/lab.ts";
import { useLoaded } from "../../ui/on-demand.tsx";

/** A socket that won't open can't say why, so a page that is offline asks once by a request, which can. */
export function SpentDay({ lab }: { lab: Lab }): ComponentChildren {
  const { value } = useLoaded(
    () =>
      lab.requestJson("/commits?limit=1").then(
        () => undefined,
        (fault) => (fault instanceof RequestError && fault.code === "allowance-spent" ? fault.message : undefined),
      ),
    [],
  );
  return value ? (
    <p class="notice bad" role="alert">
      {value}
    </p>
  ) : null;
}
