import type { VNode } from 'preact';
import { groupBy } from '../../core/group-by.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { DiagnosticFactsFragment as Diagnostic } from '../../generated/site/graphql.js';
import { Section } from './section.js';

graphql(`
  fragment DiagnosticFacts on Diagnostic {
    severity
    code
    message
    file
    line
    source
  }
`);

/** Errors come first and unfolded. One fault often repeats on many lines, so each code is one item. */
export function Diagnostics({ diagnostics }: { diagnostics: Diagnostic[] }): VNode | null {
  if (diagnostics.length === 0) return null;
  const errors = diagnostics.filter(({ severity }) => severity === 'ERROR');
  const warnings = diagnostics.filter(({ severity }) => severity === 'WARNING');
  return (
    <Section
      title="Diagnostics"
      note={`${count(errors.length, 'error')}, ${count(warnings.length, 'warning')}`}
    >
      <Faults label="error" diagnostics={errors} />
      <Faults label="warning" diagnostics={warnings} />
    </Section>
  );
}

function Faults({ label, diagnostics }: { label: 'error' | 'warning'; diagnostics: Diagnostic[] }): VNode[] {
  return groupBy(diagnostics, ({ code }) => code).map(([code, faults]) => (
    <details class="fold" open={label === 'error'}>
      <summary>
        <span class={`badge ${label}`}>{label}</span> <code>{code}</code>{' '}
        {faults.length > 1 && <small>{faults.length} times</small>}
      </summary>
      <ul class="faults">
        {faults.map(({ message, file, line, source }) => (
          <li>
            {file && <code class="muted">{line ? `${file}:${line}` : file}</code>} {message}
            {source && <samp>{source}</samp>}
          </li>
        ))}
      </ul>
    </details>
  ));
}
