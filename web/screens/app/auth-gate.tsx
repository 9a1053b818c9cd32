import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useRoute } from "preact-iso/router";
import { Cache } from "../../client/cache.ts";
import { RequestError, requestJson } from "../../client/http.ts";
import { Lab, LabContext, type Me } from "../../client/lab.ts";
import { keyIn } from "../../client/links.ts";
import { useListing } from "../../client/listings.ts";
import { currentKey, type SavedKey, savedKeysFor, selectKey, updateSavedKey } from "../../client/saved-keys.ts";
import { closeDialog } from "../../ui/dialog.tsx";
import { Fault, onDemand, useLoaded } from "../../ui/on-demand.tsx";
import { PlainPage, Waiting } from "../../ui/plain-page.tsx";
import { Outdated } from "./outdated.tsx";
import { Shell } from "./shell.tsx";

const Join = onDemand(async () => (await import("./join.tsx")).Join);
const NoKey = onDemand(async () => (await import("./no-key.tsx")).NoKey);

function useFragmentKey(): [string | undefined, () => void] {
  const [key, setKey] = useState(keyIn(location.hash));
  useEffect(() => {
    const read = (): void => setKey(keyIn(location.hash));
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  // Off the address bar, so that a shared screen or a copied address gives no seat away.
  function clearFragment(): void {
    history.replaceState(null, "", location.pathname + location.search);
    setKey(undefined);
  }
  return [key, clearFragment];
}

function OpenLink({ lab, linkKey: key, onIn }: { lab: string; linkKey: string; onIn(): void }): ComponentChildren {
  const { value: invitedTo, fault } = useLoaded(async () => {
    let savedKey = savedKeysFor(lab).find((held) => held.key === key);
    if (!savedKey) {
      const me = await requestJson<Me>(`/labs/${lab}/me`, { key });
      if (me.role === "invite") return me.lab;
      savedKey = { lab, key, role: me.role, seat: me.seat, ...me.lab };
    }
    selectKey(savedKey);
    onIn();
    return undefined;
  }, []);
  if (fault) return <NoKey reason={fault} />;
  return invitedTo ? <Join lab={lab} invitation={key} about={invitedTo} onSeated={onIn} /> : <Waiting />;
}

function ConnectedLab({ lab }: { lab: Lab }): ComponentChildren {
  useLayoutEffect(() => {
    const leave = lab.enter();
    return () => {
      leave();
      closeDialog();
    };
  }, [lab]);
  const open = lab.stream.view.value?.open;
  const connection = lab.stream.connection.value;
  const holder = open?.seats[lab.actor.seat ?? ""]?.name;
  useEffect(() => {
    if (open) updateSavedKey(lab.savedKey.key, { name: open.name, holder });
  }, [open?.name, holder]);
  if (connection === "outdated") return <Outdated />;
  if (connection === "shut out") {
    return (
      <NoKey reason="This link no longer opens the laboratory. Ask the referee for a new one." dead={lab.savedKey} />
    );
  }
  if (!open) {
    return (
      <Waiting>
        <p role="status">
          {connection === "offline" ? "The laboratory can't be reached. Trying again…" : "Lighting the lamps…"}
        </p>
      </Waiting>
    );
  }
  return (
    <LabContext.Provider value={lab}>
      <Shell />
    </LabContext.Provider>
  );
}

function LoadLab({ savedKey }: { savedKey: SavedKey }): ComponentChildren {
  const listing = useListing(savedKey.rulebook);
  const { value: lab, fault } = useLoaded(async () => {
    if (!listing) throw new RequestError(0, "unknown-rulebook", "This page is older than the laboratory. Reload it.");
    return new Lab((await listing.load()).pages, savedKey, new Cache(savedKey.key));
  }, []);
  if (lab) return <ConnectedLab lab={lab} />;
  if (!fault) return <Waiting />;
  return (
    <PlainPage>
      <Fault>{fault}</Fault>
    </PlainPage>
  );
}

/** Decides who is at a lab's address. Opening a link never joins or rolls by itself. */
export function AuthGate(): ComponentChildren {
  const lab = useRoute().params.id ?? "";
  const [key, clearFragment] = useFragmentKey();
  const savedKey = currentKey(lab);
  if (key) return <OpenLink key={key} lab={lab} linkKey={key} onIn={clearFragment} />;
  if (savedKey) return <LoadLab key={savedKey.key} savedKey={savedKey} />;
  return (
    <NoKey reason="This browser has no key to that laboratory. Paste your own link, or ask the referee for one." />
  );
}
