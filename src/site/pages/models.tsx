import { groupBy } from '../../core/group-by.js';
import { graphql } from '../../generated/site/gql.js';
import { allNodes } from '../all-nodes.js';
import { ModelRanking } from '../components/bar.js';
import { ModelLink } from '../components/links.js';
import { Portrait } from '../components/portrait.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';

const MODELS_PAGE = graphql(`
  query ModelsPage($after: String) {
    list: models(first: 500, after: $after, includeUnused: true) {
      nodes {
        name
        sceneCount
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const MOST_RANKED = 12;

/** Nearly every cutscene model starts with "cs", which would put them all under C. */
const withoutPrefix = (name: string): string => name.replace(/^cs_?(?=[^_])/, '');

const initialOf = (name: string): string => /^\p{L}/u.exec(withoutPrefix(name))?.[0].toUpperCase() ?? '#';

export const modelsPage: PageKind = { path: paths.models, menu: 'Models', load };

async function load({ query }: Visit): Promise<Page> {
  const models = (await allNodes(query, MODELS_PAGE, {})).sort((a, b) =>
    withoutPrefix(a.name).localeCompare(withoutPrefix(b.name), 'en'),
  );
  return {
    title: 'Models',
    section: paths.models,
    source: { document: MODELS_PAGE },
    body: (
      <>
        <Slate kicker="Catalog" title="Models" facts={[['Models', models.length]]}>
          <p class="lead">
            The actors, vehicles and props that scenes use or that were imported, each with its number of
            scenes.
          </p>
        </Slate>
        {models.length > 0 && (
          <div class="columns">
            <Section title="A to Z" note="Ignoring a leading “cs”">
              {groupBy(models, ({ name }) => initialOf(name)).map(([initial, group]) => (
                <div class="letter">
                  <h3>{initial}</h3>
                  <ul>
                    {group.map(({ name, sceneCount }) => (
                      <li>
                        <Portrait models={[{ name }]} />
                        <ModelLink name={name} /> <small>{sceneCount}</small>
                      </li>
                    ))}
                  </ul>
                </div>
              ))}
            </Section>
            <Section title="Most often cast">
              <ModelRanking
                models={models
                  .filter(({ sceneCount }) => sceneCount > 0)
                  .sort((a, b) => b.sceneCount - a.sceneCount)
                  .slice(0, MOST_RANKED)}
              />
            </Section>
          </div>
        )}
      </>
    ),
  };
}
