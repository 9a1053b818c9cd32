import { signal } from "@preact/signals";
import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../../core/text/words.ts";

/** Scrolling draws this many, and then the list waits for its button, so that what is below it can be reached. */
const PAGE = 30;
const MOST_PRINTED = 200;

export const printing = signal(false);
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    printing.value = type === "beforeprint";
  });
}

/** Tells whether the element is within so many screens of being seen, now and at each change. Gives the way to stop. */
function watch(element: Element, screens: number, tell: (near: boolean) => void): () => void {
  const observer = new IntersectionObserver((entries) => tell(entries.at(-1)?.isIntersecting ?? false), {
    root: element.closest("dialog"),
    rootMargin: `${screens * 100}% 0px`,
  });
  observer.observe(element);
  return () => observer.disconnect();
}

/** While the element is far out of sight, the height that it had. One that has the focus is never far. */
function useHeightWhileFar(element: RefObject<HTMLElement | null>, watched: boolean): number | undefined {
  const [height, setHeight] = useState<number | undefined>(undefined);
  useEffect(() => {
    const item = element.current;
    if (!item || !watched) return;
    return watch(item, 3, (near) =>
      setHeight(near || item.contains(document.activeElement) ? undefined : item.offsetHeight),
    );
  }, [watched]);
  return watched ? height : undefined;
}

type Tag = "div" | "li";

interface ItemProps {
  Tag: Tag;
  label?: string;
  mayBePutAway: boolean;
  takesFocus: boolean;
  draw(): ComponentChildren;
}

function Item({ Tag, label, mayBePutAway, takesFocus, draw }: ItemProps): ComponentChildren {
  const element = useRef<HTMLDivElement & HTMLLIElement>(null);
  const height = useHeightWhileFar(element, mayBePutAway);
  const [focusable] = useState(takesFocus);
  useLayoutEffect(() => {
    if (focusable) element.current?.focus({ preventScroll: true });
  }, []);
  return (
    <Tag ref={element} class="listed" aria-label={label} tabIndex={focusable ? -1 : undefined} style={{ height }}>
      {height === undefined && draw()}
    </Tag>
  );
}

interface Props<T> {
  items: readonly T[];
  keyOf(item: NoInfer<T>): string | number;
  /** About as many as fill a phone's screen. */
  batch?: number;
  /** `li`, inside a list. */
  as?: Tag;
  labelOf?(item: NoInfer<T>): string;
  children(item: NoInfer<T>, place: number): ComponentChildren;
}

/**
 * Any list that can grow long. It draws a batch, and another as its end comes into view or its button is pressed.
 * In a list of more than a page, what has been scrolled far past gives way to an empty box of the same height.
 */
export function LongList<T>({
  items,
  keyOf,
  batch = 4,
  as: Tag = "div",
  labelOf,
  children,
}: Props<T>): ComponentChildren {
  const [reach, setReach] = useState({ drawn: batch, allowed: PAGE, focused: -1 });
  const button = useRef<HTMLButtonElement>(null);
  const drawn = printing.value ? Math.max(reach.drawn, MOST_PRINTED) : reach.drawn;
  const left = items.length - drawn;

  function grow(allowed: number): void {
    // The button moves on down, and the keyboard must not skip what has come before it.
    const focused = document.activeElement === button.current ? drawn : -1;
    setReach({ drawn: Math.min(drawn + batch, allowed), allowed, focused });
  }

  useEffect(() => {
    if (!button.current || drawn >= reach.allowed) return;
    // It draws ahead of the eye only once the first batch has proved too few.
    return watch(button.current, drawn === batch ? 0 : 0.5, (near) => near && grow(reach.allowed));
  }, [drawn, left > 0]);

  return (
    <>
      {items.slice(0, drawn).map((item, place) => (
        <Item
          key={keyOf(item)}
          Tag={Tag}
          label={labelOf?.(item)}
          mayBePutAway={items.length > PAGE && !printing.value}
          takesFocus={place === reach.focused && document.activeElement === button.current}
          draw={() => children(item, place)}
        />
      ))}
      {left > 0 && (
        <Tag class="list-end">
          <button ref={button} type="button" onClick={() => grow(drawn + PAGE)}>
            Show more ({formatNumber(left)} left)
          </button>
        </Tag>
      )}
    </>
  );
}

export const idOf = ({ id }: { id: string }): string => id;
