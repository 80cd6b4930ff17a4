import type { VNode } from 'preact';
import { graphql } from '../../generated/site/gql.js';
import type { RevisionFactsFragment as Revision } from '../../generated/site/graphql.js';
import { count } from '../../core/wording.js';
import { FileList } from './files.js';
import { Fold, Section } from './section.js';

graphql(`
  fragment RevisionFacts on Revision {
    number
    createdAt
    summary
    changes
    diff
    files {
      ...FileFacts
    }
  }
`);

const LONGEST_DIFF = 400;

export function History({ revisions = [] }: { revisions?: Revision[] }): VNode | null {
  const [newest] = revisions;
  if (!newest) return null;
  const total = count(newest.number, 'revision');
  return (
    <Section
      title="History"
      note={newest.number > revisions.length ? `The last ${revisions.length} of ${total}` : total}
    >
      {revisions.map(({ number, createdAt, summary, changes, diff, files }) => (
        <Fold
          title={`${number}. ${summary}`}
          note={<time dateTime={createdAt}>{createdAt.slice(0, 16).replace('T', ' ')} UTC</time>}
          open={number === newest.number && Boolean(diff)}
        >
          {changes.length > 0 && (
            <ul class="changes">
              {changes.map((change) => (
                <li>{change}</li>
              ))}
            </ul>
          )}
          {diff && <Diff diff={diff} />}
          <FileList files={files} />
        </Fold>
      ))}
    </Section>
  );
}

function Diff({ diff }: { diff: string }): VNode {
  const lines = diff.trimEnd().split(/\r?\n/);
  return (
    <pre class="diff" tabIndex={0}>
      {lines.slice(0, LONGEST_DIFF).map((line) => {
        if (/^(\+\+\+|---|@@|===)/.test(line)) return <span class="muted">{line}</span>;
        if (line.startsWith('+')) return <ins>{line}</ins>;
        return line.startsWith('-') ? <del>{line}</del> : <span>{line}</span>;
      })}
      {lines.length > LONGEST_DIFF && (
        <span class="muted">
          … and {count(lines.length - LONGEST_DIFF, 'more line')}, which “cutscenes diff” prints.
        </span>
      )}
    </pre>
  );
}
