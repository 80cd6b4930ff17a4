import type { ComponentChildren, VNode } from 'preact';

/** One whose value is null, false or empty is left out. */
export type Fact = [label: string, value: ComponentChildren];

export const isFilled = (value: ComponentChildren): boolean =>
  value !== null && value !== undefined && value !== false && value !== '';

export function Facts({ facts, class: name = 'facts' }: { facts: Fact[]; class?: string }): VNode | null {
  const filled = facts.filter(([, value]) => isFilled(value));
  if (filled.length === 0) return null;
  return (
    <dl class={name}>
      {filled.map(([label, value]) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface SlateProps {
  kicker: ComponentChildren;
  title: string;
  subtitle?: ComponentChildren;
  facts?: Fact[];
  picture?: ComponentChildren;
  children?: ComponentChildren;
}

/** The head of a page, with its figures set out as on a clapperboard. */
export function Slate({ kicker, title, subtitle, facts = [], picture, children }: SlateProps): VNode {
  return (
    <header class="slate">
      {picture}
      <div class="slate-text">
        <p class="kicker">{kicker}</p>
        <div class="slate-title">
          <h1>{title}</h1>
          {subtitle && <p>{subtitle}</p>}
        </div>
        {children}
      </div>
      <Facts class="board" facts={facts} />
    </header>
  );
}
