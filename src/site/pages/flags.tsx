import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import { allNodes } from '../all-nodes.js';
import { SceneLink } from '../components/links.js';
import { Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { flagEntry } from '../search/entry.js';

const FLAGS_PAGE = graphql(`
  query FlagsPage {
    flags {
      flag
      bit
      spelling
      description
    }
  }
`);

const FLAGGED_SCENES = graphql(`
  query FlaggedScenes($flag: Flag!, $after: String) {
    list: scenes(filter: { flag: $flag }, first: 500, after: $after) {
      nodes {
        id
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export const flagsPage: PageKind = { path: paths.flags, menu: 'Flags', load };

async function load({ query }: Visit): Promise<Page> {
  const { flags } = await query(FLAGS_PAGE);
  const entries = await Promise.all(
    flags.map(async (entry) => ({
      ...entry,
      scenes: await allNodes(query, FLAGGED_SCENES, { flag: entry.flag }),
    })),
  );
  return {
    title: 'Flags',
    section: paths.flags,
    source: { document: FLAGS_PAGE },
    searchEntries: flags.map(({ flag, spelling }) => flagEntry(flag, spelling)),
    body: (
      <>
        <Slate kicker="Reference" title="Flags" subtitle="GTA IV" facts={[['Flags', flags.length]]}>
          <p class="lead">The switches that a part of a scene can set, as files spell them.</p>
        </Slate>
        <p class="notice">
          Files hold only the names. The bit values come from the wiki at{' '}
          <a href="https://gtamodding.ru/">gtamodding.ru</a>, and the effects are as the names and that wiki
          suggest.
        </p>
        <dl class="glossary">
          {entries.map(({ flag, bit, spelling, description, scenes }) => (
            <div id={flag}>
              <dt>
                <span class="badge">{bit}</span> {spelling}
              </dt>
              <dd>
                {description}
                {scenes.length > 0 && (
                  <details>
                    <summary>Set in {count(scenes.length, 'scene')}</summary>
                    <ul class="tags">
                      {scenes.map(({ id }) => (
                        <li>
                          <SceneLink id={id} />
                        </li>
                      ))}
                    </ul>
                  </details>
                )}
              </dd>
            </div>
          ))}
        </dl>
      </>
    ),
  };
}
