import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** Buttons, beside the title. */
  tools?: ComponentChildren;
  card?: boolean;
  children: ComponentChildren;
}

export function Section({ title, tools, card, children }: Props): ComponentChildren {
  return (
    <section class={card ? "section card" : "section"} aria-label={title}>
      <header>
        <h2 class="ruled">{title}</h2>
        {tools && <div class="buttons">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ComponentChildren }): ComponentChildren {
  return <p class="empty">{children}</p>;
}
