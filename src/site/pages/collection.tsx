import type { VNode } from 'preact';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import { EditLink } from '../components/edit-link.js';
import { CollectionLink } from '../components/links.js';
import { sceneRows, SceneTable } from '../components/scene-table.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import { WikiText } from '../components/wiki-text.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { collectionTitle, languageNames } from '../words.js';
import { animationFileRows, AnimationFileList } from './animations.js';
import { sceneTotals } from './scenes.js';

const COLLECTION_PAGE = graphql(`
  query CollectionPage($name: String!) {
    collection(name: $name) {
      name
      game
      base
      modelCount
      animationFileCount
      languages
      archiveUrl
      modUrl
      mediaWiki: wikiText(format: MEDIAWIKI)
      markdown: wikiText(format: MARKDOWN)
    }
  }
`);

const COLLECTION_NAMES = graphql(`
  query CollectionNames {
    collections {
      name
    }
  }
`);

export const collectionPages: PageKind = {
  pathOf: paths.collection,
  subjects: async ({ query }) => (await query(COLLECTION_NAMES)).collections.map(({ name }) => name),
  load,
};

const MOD_WARNINGS = graphql(`
  query ModWarnings($name: String!) {
    exportPreview(collection: $name, form: "mod") {
      diagnostics {
        message
      }
    }
  }
`);

function ModDownload({ url, warnings }: { url: string; warnings: { message: string }[] }): VNode {
  return (
    <>
      <a class="button" href={url}>
        Download as a mod
      </a>
      {warnings.slice(0, 3).map(({ message }) => (
        <small>{message}</small>
      ))}
    </>
  );
}

async function load({ query }: Visit, name: string): Promise<Page | null> {
  const { collection } = await query(COLLECTION_PAGE, { name });
  if (!collection) return null;
  const { game, base, languages, archiveUrl, modUrl } = collection;
  const scenes = await sceneRows(query, name);
  const warnings = modUrl
    ? await query(MOD_WARNINGS, { name }).then(
        ({ exportPreview }) => exportPreview.diagnostics,
        () => [],
      )
    : [];
  // A site may publish a mod without its game.
  const hasBase = (await query(COLLECTION_NAMES)).collections.some((other) => other.name === base);
  // A scene's own IFP is reached through the scene.
  const looseFiles = (await animationFileRows(query, name)).filter(({ scene }) => !scene);
  return {
    title: `${collectionTitle(collection)} (${collection.name})`,
    section: game ? paths.scenes : paths.animations,
    source: { document: COLLECTION_PAGE, variables: { name } },
    body: (
      <>
        <Slate
          kicker={base ? ['A mod of ', hasBase ? <CollectionLink name={base} /> : base] : 'Collection'}
          title={collection.name}
          subtitle={collectionTitle(collection)}
          facts={[
            ...sceneTotals(scenes),
            ['Models', collection.modelCount || null],
            ['Files', !game && collection.animationFileCount],
          ]}
        >
          {languages.length > 0 && <p class="lead">Text in {languageNames(languages)}.</p>}
          <p class="actions">
            <EditLink to={{ mod: collection.name }}>
              {base ? 'Edit and download this mod' : 'Open in the editor'}
            </EditLink>
            {archiveUrl && (
              <a class="button" href={archiveUrl}>
                Download the archive
              </a>
            )}
            {modUrl && <ModDownload url={modUrl} warnings={warnings} />}
          </p>
          {scenes.length > 0 && (
            <p class="see-also muted">
              Below the scenes:{' '}
              {looseFiles.length > 0 && [
                <a href="#animation-files">{count(looseFiles.length, 'animation file')}</a>,
                ' and ',
              ]}
              <a href="#wiki-text">the index as wiki text</a>
            </p>
          )}
        </Slate>
        {scenes.length + looseFiles.length === 0 && (
          <p class="notice">
            <span class="badge">no scenes</span> This collection has no scenes or animations yet. They will
            show here once their files are imported.
          </p>
        )}
        {scenes.length > 0 && <SceneTable scenes={scenes} />}
        {looseFiles.length > 0 && (
          <Section title="Animation files" id="animation-files">
            <AnimationFileList files={looseFiles} />
          </Section>
        )}
        {scenes.length > 0 && <WikiText texts={[collection]} />}
      </>
    ),
  };
}
