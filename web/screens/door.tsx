import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useRoute } from "preact-iso/router";
import { Cache } from "../lab/cache.ts";
import { ask, Refused } from "../lab/client.ts";
import { annotate, currentPass, type Pass, passesTo, present } from "../lab/keyring.ts";
import { Lab, LabContext, type Me } from "../lab/lab.ts";
import { keyIn } from "../lab/links.ts";
import { listingOf } from "../rulebooks/index.ts";
import { closeDialog } from "../ui/dialog.tsx";
import { Fault, onDemand, useLoaded } from "../ui/on-demand.tsx";
import { Porch, Waiting } from "./porch.tsx";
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
  function putAway(): void {
    history.replaceState(null, "", location.pathname + location.search);
    setKey(undefined);
  }
  return [key, putAway];
}

function Knock({ lab, linkKey: key, onIn }: { lab: string; linkKey: string; onIn(): void }): ComponentChildren {
  const { value: invitedTo, fault } = useLoaded(async () => {
    let pass = passesTo(lab).find((held) => held.key === key);
    if (!pass) {
      const me = await ask<Me>(`/labs/${lab}/me`, { key });
      if (me.role === "invite") return me.lab;
      pass = { lab, key, role: me.role, seat: me.seat, ...me.lab };
    }
    present(pass);
    onIn();
    return undefined;
  }, []);
  if (fault) return <NoKey reason={fault} />;
  return invitedTo ? <Join lab={lab} invitation={key} about={invitedTo} onSeated={onIn} /> : <Waiting />;
}

function Inside({ lab }: { lab: Lab }): ComponentChildren {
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
    if (open) annotate(lab.pass.key, { name: open.name, holder });
  }, [open?.name, holder]);
  if (connection === "shut out") {
    return <NoKey reason="This link no longer opens the laboratory. Ask the referee for a new one." dead={lab.pass} />;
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

function Admitted({ pass }: { pass: Pass }): ComponentChildren {
  const { value: lab, fault } = useLoaded(async () => {
    const listing = listingOf(pass.rulebook);
    if (!listing) throw new Refused(0, "unknown-rulebook", "This page is older than the laboratory. Reload it.");
    const cache = new Cache(pass.key);
    // Begun now, so that it is read while the rulebook is fetched.
    cache.fold();
    return new Lab((await listing.load()).pages, pass, cache);
  }, []);
  if (lab) return <Inside lab={lab} />;
  if (!fault) return <Waiting />;
  return (
    <Porch>
      <Fault>{fault}</Fault>
    </Porch>
  );
}

/** Decides who is at a lab's address. Opening a link never joins or rolls by itself. */
export function Door(): ComponentChildren {
  const lab = useRoute().params.id ?? "";
  const [key, putAway] = useFragmentKey();
  const pass = currentPass(lab);
  if (key) return <Knock key={key} lab={lab} linkKey={key} onIn={putAway} />;
  if (pass) return <Admitted key={pass.key} pass={pass} />;
  return (
    <NoKey reason="This browser has no key to that laboratory. Paste your own link, or ask the referee for one." />
  );
}
