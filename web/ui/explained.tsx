import type { ComponentChildren } from "preact";
import { useContext, useId, useRef, useState } from "preact/hooks";
import { capitalised } from "../../core/text/words.ts";
import { LabContext } from "../client/lab.ts";
import { type Mention, mentionsIn } from "../client/terms.ts";

function Word({ term, word, tail }: Mention): ComponentChildren {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [at, setAt] = useState<DOMRect | undefined>(undefined);
  const side = at && (at.top > innerHeight / 2 ? { bottom: `${innerHeight - at.top}px` } : { top: `${at.bottom}px` });
  return (
    <span class="term">
      <button type="button" ref={button} popovertarget={id} aria-label={`Explain ${word}`}>
        {word}
      </button>
      {tail}
      <span
        id={id}
        popover="auto"
        role="note"
        aria-live="polite"
        style={at && { ...side, "--near": `${at.left}px` }}
        onBeforeToggle={({ newState }) =>
          setAt(newState === "open" ? button.current?.getBoundingClientRect() : undefined)
        }
      >
        {at && (
          <>
            <b>{capitalised(term.words[0])}</b> {term.meaning}
          </>
        )}
      </span>
    </span>
  );
}

/** A text in which the rulebook's terms explain themselves on a tap. They are buttons, so keep it out of other controls. */
export function Explained({ children: text }: { children: string | undefined }): ComponentChildren {
  const terms = useContext(LabContext)?.pages.terms;
  if (!terms || !text) return text;
  return mentionsIn(text, terms).map((piece, index) =>
    typeof piece === "string" ? piece : <Word key={index} {...piece} />,
  );
}
