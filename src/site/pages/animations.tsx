import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { groupBy } from '../../core/group-by.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { AnimationFileRowsQuery } from '../../generated/site/graphql.js';
import { allNodes } from '../all-nodes.js';
import { CollectionLink, Link, SceneLink } from '../components/links.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { collectionTitle, setNames } from '../words.js';

const ANIMATION_FILE_ROWS = graphql(`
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
`);

type AnimationFileRow = AnimationFileRowsQuery['list']['nodes'][number];

export function animationFileRows(query: RunQuery, collection?: string): Promise<AnimationFileRow[]> {
  return allNodes(query, ANIMATION_FILE_ROWS, { collection });
}

export const animationsPage: PageKind = { path: paths.animations, menu: 'Animations', load };

async function load({ query }: Visit): Promise<Page> {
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
            title={collectionTitle({ name, game: group[0]?.collection.game ?? null })}
            note={[<CollectionLink name={name} />, `, ${count(group.length, 'file')}`]}
          >
            <AnimationFileList files={group} />
          </Section>
        ))}
      </>
    ),
  };
}

export function AnimationFileList({ files }: { files: AnimationFileRow[] }): VNode {
  return (
    <ul class="packages">
      {files.map(({ id, format, collection, scene, sets }) => (
        <li>
          <div>
            <Link class="name" to={paths.animationFile(id)}>
              {id.slice(collection.name.length + 1)}
            </Link>{' '}
            <span class="badge">{format}</span>
          </div>
          <p>
            {count(sets.length, 'set')}
            {scene && [' for ', <SceneLink {...scene} />]} <span class="muted">{setNames(sets)}</span>
          </p>
        </li>
      ))}
    </ul>
  );
}
