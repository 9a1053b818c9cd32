import { useRef, useState } from "preact/hooks";
import { messageOf } from "../client/http.ts";
import { noteTap } from "./double-tap.ts";

export interface Attempt {
  busy: boolean;
  fault?: string;
  /** Ignored while an earlier run is under way. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAttempt(): Attempt {
  const [state, setState] = useState<{ busy: boolean; fault?: string }>({ busy: false });
  const running = useRef(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    noteTap();
    setState({ busy: true });
    const fault = await work().then(() => undefined, messageOf);
    running.current = false;
    setState({ busy: false, fault });
  }
  return { ...state, run };
}
