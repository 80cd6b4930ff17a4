import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { HomePageQuery, OpeningFilesQuery } from '../../generated/site/graphql.js';
import { clock } from '../../render/clock.js';
import { EditLink } from '../components/edit-link.js';
import { CollectionLink, Link, SceneLink } from '../components/links.js';
import { SearchBox } from '../components/search-box.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { Still } from '../scene/storyboard.js';
import { billing, collectionTitle, languageNames, setNames } from '../words.js';

const HOME_PAGE = graphql(`
  query HomePage {
    scenes(filter: { hasFiles: true }, first: 1) {
      totalCount
    }
    models(first: 1) {
      totalCount
    }
    animationSets(first: 1) {
      totalCount
    }
    collections {
      name
      game
      base
      isDemo
      modelCount
      animationFileCount
      languages
      listed: scenes(filter: { hasFiles: false }, first: 1) {
        totalCount
      }
      scenes(filter: { hasFiles: true }, first: 4) {
        totalCount
        nodes {
          id
          name
          mission
          description
          durationMs
          hasCamera
          cast {
            model {
              name
            }
          }
        }
      }
    }
  }
`);

const OPENING_FILES = graphql(`
  query OpeningFiles($collection: String!) {
    animationFiles(filter: { collection: $collection }, first: 4) {
      nodes {
        id
        name
        sets {
          name
        }
      }
    }
  }
`);

type OpeningFile = OpeningFilesQuery['animationFiles']['nodes'][number];
type Collection = HomePageQuery['collections'][number];

const hasFiles = ({ scenes, animationFileCount }: Collection): boolean =>
  scenes.totalCount + animationFileCount > 0;

/** A collection with no scenes to show has its first animation files on its strip of film. */
async function openingFiles(query: RunQuery, collection: Collection): Promise<OpeningFile[]> {
  if (collection.scenes.totalCount > 0 || collection.animationFileCount === 0) return [];
  return (await query(OPENING_FILES, { collection: collection.name })).animationFiles.nodes;
}

export const homePage: PageKind = { path: paths.home, load };

async function load({ query }: Visit): Promise<Page> {
  const { collections, scenes, models, animationSets } = await query(HOME_PAGE);
  const stocked = collections.filter(hasFiles);
  const demos = collections.filter(({ isDemo }) => isDemo).map(({ name }) => name);
  const reels = await Promise.all(
    [...stocked, ...collections.filter((collection) => !hasFiles(collection))].map(async (collection) => (
      <Reel
        collection={collection}
        hasBase={collections.some(({ name }) => name === collection.base)}
        files={await openingFiles(query, collection)}
      />
    )),
  );
  const lead = 'Who is in each cutscene, what they say, and where the camera goes.';
  return {
    title: 'Home',
    section: paths.home,
    description: lead,
    preview: (drawn) => drawn.still([...drawn.stills.keys()][0] ?? ''),
    source: { document: HOME_PAGE },
    body: (
      <>
        <div class="hero">
          <Slate
            kicker="A reference, read from the files"
            title="Every scene, shot by shot"
            facts={[
              ['Scenes', scenes.totalCount.toLocaleString('en')],
              ['Models', models.totalCount.toLocaleString('en')],
              ['Animations', animationSets.totalCount.toLocaleString('en')],
            ]}
          >
            <p class="lead">{lead}</p>
            <SearchBox />
          </Slate>
        </div>
        {stocked.every(({ name, base }) => demos.includes(base ?? name)) && (
          <ImportHint hasDemo={stocked.length > 0} />
        )}
        <Section title="Collections">{reels}</Section>
      </>
    ),
  };
}

function ImportHint({ hasDemo }: { hasDemo: boolean }): VNode {
  return (
    <div class="notice">
      <p>
        <b>{hasDemo ? 'This is a made-up demo.' : 'The catalog has no files yet.'}</b> To see your own game
        here, import its folder, an archive or single files
        {hasDemo && '. The demo then leaves, except for what you changed in it'}.
      </p>
      <pre tabIndex={0}>cutscenes import "C:\Games\GTA San Andreas"</pre>
      <p>
        <EditLink>Or drop its files into the editor</EditLink>
      </p>
    </div>
  );
}

interface ReelProps {
  collection: Collection;
  /** A site of chosen collections may lack a mod's game. */
  hasBase: boolean;
  files: OpeningFile[];
}

function Reel({ collection, hasBase, files }: ReelProps): VNode {
  const { name, base, languages, isDemo, scenes, listed, modelCount, animationFileCount } = collection;
  const amounts = { scene: scenes.totalCount, model: modelCount, 'animation file': animationFileCount };
  const counts = Object.entries(amounts).flatMap(([noun, amount]) =>
    amount > 0 ? [count(amount, noun)] : [],
  );
  if (listed.totalCount > 0) counts.push(`${listed.totalCount} listed with no files`);
  if (counts.length === 0)
    counts.push(languages.length > 0 ? `Text only: ${languageNames(languages)}` : 'Empty');
  return (
    <article class="reel">
      <div>
        <h3>
          <Link to={paths.collection(name)}>
            {collectionTitle(collection)} <small>{name}</small>
          </Link>{' '}
          {isDemo && <span class="badge">demo</span>}
        </h3>
        <p class="muted">
          {base && ['A mod of ', hasBase ? <CollectionLink name={base} /> : base, ' · ']}
          {counts.join(' · ')}
        </p>
      </div>
      {scenes.nodes.length + files.length > 0 && (
        <ul class="film screen">
          {scenes.nodes.map((scene) => (
            <li>
              {scene.hasCamera && <Still id={scene.id} />}
              <SceneLink id={scene.id} name={scene.name} />
              {scene.durationMs !== null && <small>{clock(scene.durationMs)}</small>}
              <p>{scene.description ?? scene.mission ?? <small>{billing(scene.cast)}</small>}</p>
            </li>
          ))}
          {files.map((file) => (
            <li>
              <Link class="name" to={paths.animationFile(file.id)}>
                {file.name}
              </Link>
              <small>{count(file.sets.length, 'set')}</small>
              <p>
                <small>{setNames(file.sets)}</small>
              </p>
            </li>
          ))}
        </ul>
      )}
    </article>
  );
}
