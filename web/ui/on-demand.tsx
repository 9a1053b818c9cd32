import type { ComponentChildren, FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { RequestError } from "../client/http.ts";

export interface Loading<T> {
  value?: T;
  fault?: string;
}

const NOT_LOADED = "This part of the page couldn't be fetched. Check your connection, and reload.";

/** What has failed is tried again when the device comes back online. */
export function useLoaded<T>(load: () => Promise<T>, inputs: readonly unknown[]): Loading<T> {
  const [loading, setLoading] = useState<Loading<T>>({});
  const [retries, setRetries] = useState(0);
  useLayoutEffect(() => {
    if (!loading.fault) return;
    const retry = (): void => setRetries((last) => last + 1);
    addEventListener("online", retry);
    return () => removeEventListener("online", retry);
  }, [loading.fault]);
  // A plain effect would wait for a frame, at each of the several steps to a lab.
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoading({ value }),
      (fault) => wanted && setLoading({ fault: fault instanceof RequestError ? fault.message : NOT_LOADED }),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, retries]);
  return loading;
}

export function Fault({ children }: { children: ComponentChildren }): ComponentChildren {
  return children ? (
    <p class="notice bad" role="alert">
      {children}
    </p>
  ) : null;
}

/** A component whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let Loaded: FunctionComponent<Props> | undefined;
  return (props) => {
    const { value, fault } = useLoaded(load, []);
    Loaded ??= value;
    return Loaded ? <Loaded {...props} /> : <Fault>{fault}</Fault>;
  };
}
