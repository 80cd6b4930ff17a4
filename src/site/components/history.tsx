import type { VNode } from 'preact';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { RevisionFactsFragment as Revision } from '../../generated/site/graphql.js';
import type { Visit } from '../page.js';
import { languageNames } from '../words.js';
import { FileList } from './files.js';
import { Fold, Section } from './section.js';

graphql(`
  fragment RevisionFacts on Revision {
    number
    createdAt
    title
    changes
    diff
    files {
      ...FileFacts
    }
  }
`);

const EARLIER_REVISIONS = graphql(`
  query EarlierRevisions($id: ID!, $before: Int!, $isScene: Boolean!) {
    scene(id: $id) @include(if: $isScene) {
      revisions(before: $before) {
        ...RevisionFacts
      }
    }
    animationFile(id: $id) @skip(if: $isScene) {
      revisions(before: $before) {
        ...RevisionFacts
      }
    }
  }
`);

const LONGEST_DIFF = 400;

/** The revisions that a page came with, and all before them if its address has `?history=all`. */
export async function wantedRevisions(
  { query, parameters }: Visit,
  { id, revisions = [] }: { id: string; revisions?: Revision[] },
  isScene: boolean,
): Promise<Revision[]> {
  const wanted = [...revisions];
  while (parameters.get('history') === 'all') {
    const before = wanted.at(-1)?.number ?? 1;
    const { scene, animationFile } = await query(EARLIER_REVISIONS, { id, before, isScene });
    const earlier = (scene ?? animationFile)?.revisions ?? [];
    if (earlier.length === 0) break;
    wanted.push(...earlier);
  }
  return wanted;
}

type WordChange = Pick<Revision, 'title' | 'createdAt' | 'changes'> & { language: string };

interface HistoryProps {
  revisions?: Revision[];
  wordChanges?: WordChange[];
}

export function History({ revisions = [], wordChanges = [] }: HistoryProps): VNode | null {
  const [newest] = revisions;
  if (!newest) return null;
  const isWhole = newest.number <= revisions.length;
  const entries = [
    ...wordChanges.map(({ language, title, ...change }) => ({
      ...change,
      title: `${languageNames([language])} text: ${title.toLowerCase()}`,
      diff: null,
      files: [],
    })),
    ...revisions.map(({ number, title, ...revision }) => ({ ...revision, title: `${number}. ${title}` })),
  ].sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  const totals = [
    count(newest.number, 'revision'),
    ...(wordChanges.length > 0 ? [`${count(wordChanges.length, 'change')} of words`] : []),
  ];
  return (
    <Section id="history" title="History" note={totals.join(', ')}>
      {entries.map(({ title, createdAt, changes, diff, files }, index) => (
        <Fold
          title={title}
          note={<time dateTime={createdAt}>{createdAt.slice(0, 16).replace('T', ' ')} UTC</time>}
          open={index === 0 && entries.length > 1}
        >
          {changes.length > 0 && (
            <ul class="changes">
              {changes.map((change) => (
                <li>{change}</li>
              ))}
            </ul>
          )}
          {diff && <Diff diff={diff} />}
          {files.length > 0 && <FileList files={files} />}
        </Fold>
      ))}
      {!isWhole && (
        <p class="actions more">
          <a class="button" href="?history=all#history">
            Show all {newest.number} revisions
          </a>
        </p>
      )}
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
