import type { ComponentChildren } from "preact";
import { messageOf } from "../client/http.ts";
import { useAttempt } from "./attempt.ts";
import { isSecondTap, justTapped } from "./double-tap.ts";
import { toast } from "./toast.tsx";

interface Props {
  onPress(): Promise<unknown>;
  look?: string;
  children: ComponentChildren;
}

/** A button that does something at once, and says so in a toast if it can't. */
export function Action({ onPress, look, children }: Props): ComponentChildren {
  const attempt = useAttempt();
  const press = (): Promise<unknown> => onPress().catch((fault) => toast(messageOf(fault)));
  return (
    <button
      type="button"
      class={look}
      aria-disabled={attempt.busy || justTapped.value}
      onClick={(event) => isSecondTap(event) || attempt.run(press)}
    >
      {children}
    </button>
  );
}
