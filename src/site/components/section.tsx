import type { ComponentChildren, VNode } from 'preact';

interface SectionProps {
  title: string;
  id?: string;
  note?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, id, note, children }: SectionProps): VNode {
  return (
    <section class="section" id={id}>
      <header>
        <h2>{title}</h2>
        {note && <p>{note}</p>}
      </header>
      {children}
    </section>
  );
}

interface FoldProps {
  title: string;
  note?: ComponentChildren;
  open?: boolean;
  children: ComponentChildren;
}

export function Fold({ title, note, open, children }: FoldProps): VNode {
  return (
    <details class="fold" open={open}>
      <summary>
        {title} {note && <small>{note}</small>}
      </summary>
      {children}
    </details>
  );
}
