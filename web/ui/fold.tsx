import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** What is inside, in a few words. */
  hint: string;
  /** Unfolds it, as something inside needs attention. Only its reader folds it again. */
  wanted?: boolean;
  children: ComponentChildren;
}

/** A card for what is seldom needed. */
export function Fold({ title, hint, wanted, children }: Props): ComponentChildren {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (wanted && details.current) details.current.open = true;
  }, [wanted]);
  return (
    <section class="fold" aria-label={title}>
      <details ref={details}>
        <summary>
          <hgroup>
            <h2>{title}</h2>
            <small>{hint}</small>
          </hgroup>
        </summary>
        <div class="stack">{children}</div>
      </details>
    </section>
  );
}
