import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/gql.js';
import type { SearchPageQuery } from '../../generated/site/graphql.js';
import { Link } from '../components/links.js';
import { SearchBox } from '../components/search-box.js';
import { Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { rangeOf, readSearchAddress, type SearchAddress } from './address.js';
import {
  animationEntry,
  characterEntry,
  commandEntry,
  flagEntry,
  lineEntry,
  missionEntry,
  modelEntry,
  sceneEntry,
  type SearchEntry,
} from './entry.js';
import { Results } from './results.js';

const SEARCH_PAGE = graphql(`
  query SearchPage($text: String!, $first: Int!, $offset: Int!) {
    searchGroups(text: $text, first: $first, offset: $offset) {
      kind
      totalCount
      hits {
        kind
        title
        detail
        language
        sceneTimeMs
        flag
        scene {
          id
          name
          revision
        }
        character {
          collection {
            name
          }
        }
        model {
          name
        }
        animationFile {
          id
        }
        scriptCommand {
          game
          name
          opcode
          description
        }
      }
    }
  }
`);

export const searchPage: PageKind = {
  path: paths.search,
  load: ({ query, isLive, parameters }: Visit) =>
    isLive ? liveSearchPage(query, readSearchAddress(parameters)) : staticSearchPage(),
};

async function liveSearchPage(query: RunQuery, address: SearchAddress): Promise<Page> {
  const variables = { text: address.text, ...rangeOf(address) };
  const { searchGroups } = await query(SEARCH_PAGE, variables);
  const groups = searchGroups.map(({ hits, ...group }) => ({ ...group, entries: hits.flatMap(entriesOf) }));
  return {
    ...framed(address.text, <Results address={address} groups={groups} />),
    source: { document: SEARCH_PAGE, variables },
  };
}

/** web/site/search.ts fills it from the index. */
function staticSearchPage(): Page {
  return framed(
    '',
    <>
      <noscript>
        <p class="notice">
          Search needs JavaScript here. The lists of <Link to={paths.scenes}>scenes</Link> and{' '}
          <Link to={paths.models}>models</Link> do not.
        </p>
      </noscript>
      <div data-search-results />
      <script src={paths.searchIndex} />
    </>,
  );
}

function framed(text: string, results: VNode): Page {
  return {
    title: text ? `Search for ${text}` : 'Search',
    section: paths.search,
    body: (
      <>
        <Slate kicker="Catalog" title="Search">
          <SearchBox text={text} />
        </Slate>
        {results}
      </>
    ),
  };
}

function entriesOf(hit: SearchPageQuery['searchGroups'][number]['hits'][number]): SearchEntry[] {
  const { kind, title, detail, language, sceneTimeMs, scene, model, animationFile } = hit;
  if (hit.scriptCommand) return [commandEntry(hit.scriptCommand)];
  if (hit.flag) return [flagEntry(hit.flag, title)];
  if (model) return [modelEntry(model.name)];
  if (animationFile) return [animationEntry(animationFile.id, title)];
  if (hit.character) return [characterEntry(hit.character.collection.name, title, detail)];
  if (!scene) return [];
  if (kind === 'MISSION') return [missionEntry(scene, title)];
  if (sceneTimeMs !== null) return [lineEntry(scene.id, { title, detail, language, sceneTimeMs })];
  return [{ ...sceneEntry(kind, scene.id, title, detail), hasNoFiles: scene.revision === 0 || undefined }];
}
