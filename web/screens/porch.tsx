import type { ComponentChildren } from "preact";
import { Vessel } from "../ui/vessel.tsx";

/** The frame of every page that isn't yet inside a lab. */
export function Porch({ children }: { children?: ComponentChildren }): ComponentChildren {
  return (
    <main class="porch">
      <a href="/" class="brand">
        <Vessel holding="Athanor" />
        Athanor
      </a>
      {children}
    </main>
  );
}
