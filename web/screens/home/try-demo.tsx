import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { pathTo } from "../../client/links.ts";
import type { Listing } from "../../client/listings.ts";
import { useAttempt } from "../../ui/attempt.ts";
import { Fault } from "../../ui/on-demand.tsx";
import { foundDemo } from "./founding.ts";
import { PassphraseField } from "./passphrase.tsx";

interface Props extends Pick<Listing, "load"> {
  look?: "primary";
  children: ComponentChildren;
}

export function TryDemo({ load, look, children }: Props): ComponentChildren {
  const { route } = useLocation();
  const attempt = useAttempt();
  const [tried, setTried] = useState(false);
  async function open(): Promise<void> {
    setTried(true);
    route(pathTo(await foundDemo((await load()).pages)));
  }
  return (
    <>
      <Fault>{attempt.fault}</Fault>
      {tried && <PassphraseField />}
      <button type="button" class={look} aria-disabled={attempt.busy} onClick={() => attempt.run(open)}>
        {attempt.busy ? "Stoking the furnace…" : children}
      </button>
    </>
  );
}
