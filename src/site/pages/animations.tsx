import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import type { AnimationFileRowsQuery } from '../../generated/site-queries.js';
import { count } from '../../render/count.js';
import { allNodes } from '../all-nodes.js';
import { CollectionLink, Link, SceneLink } from '../components/links.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import { Table } from '../components/table.js';
import { groupBy } from '../group-by.js';
import type { Page } from '../page.js';
import { paths } from '../paths.js';
import { gameTitle } from '../words.js';

const ANIMATION_FILE_ROWS = /* GraphQL */ `
  query AnimationFileRows($collection: String, $after: String) {
    list: animationFiles(filter: { collection: $collection }, first: 100, after: $after) {
      nodes {
        id
        format
        collection {
          name
          game
        }
        scene {
          id
          name
        }
        sets {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`;

type AnimationFileRow = AnimationFileRowsQuery['list']['nodes'][number];

const MOST_NAMED_SETS = 4;

export function animationFileRows(query: RunQuery, collection?: string): Promise<AnimationFileRow[]> {
  return allNodes<AnimationFileRowsQuery>(query, ANIMATION_FILE_ROWS, { collection });
}

export async function animationsPage(query: RunQuery): Promise<Page> {
  const files = await animationFileRows(query);
  const setCount = files.reduce((total, { sets }) => total + sets.length, 0);
  return {
    title: 'Animations',
    section: paths.animations,
    source: { document: ANIMATION_FILE_ROWS },
    body: (
      <>
        <Slate
          kicker="Catalog"
          title="Animations"
          facts={[
            ['Files', files.length],
            ['Sets', setCount],
          ]}
        >
          <p class="lead">IFP packages and DirectX .x files, with their sets and bones.</p>
        </Slate>
        {groupBy(files, ({ collection }) => collection.name).map(([name, group]) => (
          <Section
            title={gameTitle(group[0]?.collection.game ?? null)}
            note={[<CollectionLink name={name} />, `, ${count(group.length, 'file')}`]}
          >
            <AnimationFileTable caption={`Animation files of ${name}`} files={group} />
          </Section>
        ))}
      </>
    ),
  };
}

export function AnimationFileTable({
  caption,
  files,
}: {
  caption: string;
  files: AnimationFileRow[];
}): VNode {
  return (
    <Table
      caption={caption}
      hideCaption
      rows={files}
      columns={[
        [
          'File',
          ({ id, collection }) => (
            <Link class="name" to={paths.animationFile(id)}>
              {id.slice(collection.name.length + 1)}
            </Link>
          ),
        ],
        ['Format', ({ format }) => <span class="badge">{format}</span>],
        ['Sets', ({ sets }) => sets.length],
        ['Named', ({ sets }) => setNames(sets)],
        ['Scene', ({ scene }) => scene && <SceneLink {...scene} />],
      ]}
    />
  );
}

function setNames(sets: AnimationFileRow['sets']): string {
  const names = sets.flatMap(({ name }) => name ?? []);
  return names.slice(0, MOST_NAMED_SETS).join(', ') + (names.length > MOST_NAMED_SETS ? ', …' : '');
}
