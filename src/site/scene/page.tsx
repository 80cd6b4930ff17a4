import type { VNode } from 'preact';
import { graphql } from '../../generated/site/gql.js';
import { placeName } from '../../render/cast-roles.js';
import { clock } from '../../render/clock.js';
import { allNodes } from '../all-nodes.js';
import { Diagnostics } from '../components/diagnostics.js';
import { EditLink } from '../components/edit-link.js';
import { Files } from '../components/files.js';
import { History, wantedRevisions } from '../components/history.js';
import { CollectionLink, MissionLink } from '../components/links.js';
import { Slate } from '../components/slate.js';
import { languagesOf } from '../components/transcript.js';
import { inEachLanguage, WikiText, type WikiTexts } from '../components/wiki-text.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import type { SampledShot } from '../plots/camera-track.js';
import { collectionTitle } from '../words.js';
import { Cast } from './cast.js';
import { ClassicRecords } from './classic-records.js';
import { type Counterpart, counterpartsOf, stageOfScene } from './counterparts.js';
import { NoCamera } from './no-camera.js';
import { BlockingBounds, PartRecords } from './part-records.js';
import { partsOf, sampledShots, type Scene, SCENE_PAGE } from './query.js';
import { missionSiblings, SameMission, type Sibling } from './same-mission.js';
import { sceneSearchEntries } from './search-entries.js';
import { runningTimeMs, Stage } from './stage.js';
import { stillsOf, Storyboard } from './storyboard.js';
import { SubtitleDownloads, Transcript } from './transcript.js';
import { NoPicture } from './video.js';

const SCENE_IDS = graphql(`
  query SceneIds($after: String) {
    list: scenes(first: 500, after: $after) {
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

const SCENE_BYTES = graphql(`
  query SceneBytes($id: ID!) {
    scene(id: $id) {
      files {
        name
        sha256
        base64
      }
    }
  }
`);

const SCENE_WIKI = graphql(`
  query SceneWiki($id: ID!, $language: String) {
    scene(id: $id) {
      mediaWiki: wikiText(format: MEDIAWIKI, language: $language)
      markdown: wikiText(format: MARKDOWN, language: $language)
    }
  }
`);

export const scenePages: PageKind = {
  pathOf: paths.scene,
  subjects: async ({ query }) => (await allNodes(query, SCENE_IDS, {})).map(({ id }) => id),
  load,
};

async function load(visit: Visit, id: string): Promise<Page | null> {
  const { query, isLive } = visit;
  const variables = { id, isLive };
  const { scene } = await query(SCENE_PAGE, variables);
  if (!scene) return null;
  scene.revisions = await wantedRevisions(visit, scene, true);
  const [counterparts, shots, siblings] = await Promise.all([
    counterpartsOf(query, scene),
    sampledShots(query, scene),
    missionSiblings(query, scene),
  ]);
  const wikiTexts = await inEachLanguage(
    languagesOf(scene.subtitles),
    async (language) => (await query(SCENE_WIKI, { id, language })).scene,
  );
  return {
    title: scene.mission ? `${scene.name}: ${scene.mission}` : scene.name,
    section: paths.scenes,
    description: scene.description,
    preview: (drawn) => drawn.still(scene.id),
    body: (
      <SceneBody
        scene={scene}
        shots={shots}
        siblings={siblings}
        counterparts={counterparts}
        wikiTexts={wikiTexts}
      />
    ),
    loadPictures: async () =>
      (await stillsOf(query, id, 0, shots.length > 0 ? undefined : 1)).map(({ number, svg }) => ({
        path: paths.still(scene.id, number),
        svg,
      })),
    stages: scene.files.length > 0 ? [stageOfScene(scene)] : [],
    source: { document: SCENE_PAGE, variables },
    searchEntries: sceneSearchEntries(scene),
    files: scene.files,
    loadFiles: async () => (await query(SCENE_BYTES, { id })).scene?.files ?? [],
  };
}

interface SceneBodyProps {
  scene: Scene;
  shots: SampledShot[];
  siblings: Sibling[];
  counterparts: Counterpart[];
  wikiTexts: WikiTexts[];
}

function SceneBody({ scene, shots, siblings, counterparts, wikiTexts }: SceneBodyProps): VNode {
  const parts = partsOf(scene);
  const isPlayable = scene.files.length > 0 && runningTimeMs(scene) > 0;
  return (
    <>
      <div class={isPlayable ? 'opening' : undefined}>
        <Slate
          kicker={[
            collectionTitle({ ...scene.collection, game: scene.game }),
            ' / ',
            <CollectionLink name={scene.collection.name} />,
          ]}
          title={scene.name}
          subtitle={scene.mission && <MissionLink collection={scene.collection.name} name={scene.mission} />}
          facts={[
            [
              scene.durationSource === 'ANIMATION' ? 'Animated for' : 'Length',
              scene.durationMs !== null && clock(scene.durationMs),
            ],
            ['Shots', shots.length || null],
            ['Parts', parts.length || null],
            ['Models', new Set(scene.cast.map(({ model }) => model.name)).size || null],
            ['Lines', scene.subtitles.length || null],
          ]}
        >
          {scene.description && <p class="lead">{scene.description}</p>}
          {placeName(scene.place) && <p class="see-also muted">Place: {placeName(scene.place)}</p>}
          <SameMission siblings={siblings} />
          <p class="actions">
            <EditLink to={{ scene: scene.id }}>Edit this scene</EditLink>
          </p>
        </Slate>
        {isPlayable && <Stage scene={scene} shots={shots} counterparts={counterparts} />}
      </div>
      {scene.files.length === 0 && (
        <p class="notice">
          <span class="badge">no files</span> This scene is known only from a list. Its cast, transcript and
          camera will show here once its files are imported.
        </p>
      )}
      <NoPicture scene={scene} />
      <Storyboard scene={scene} shots={shots} />
      {shots.length === 0 && <NoCamera scene={scene} />}
      <div class="columns">
        <Transcript scene={scene} />
        <Cast scene={scene} />
      </div>
      <BlockingBounds parts={parts} />
      {scene.__typename === 'ClassicScene' ? <ClassicRecords scene={scene} /> : <PartRecords scene={scene} />}
      <Diagnostics diagnostics={scene.diagnostics} />
      <History revisions={scene.revisions} wordChanges={scene.wordChanges} />
      <div class="columns">
        <WikiText texts={wikiTexts} />
        <Files files={scene.files}>
          <SubtitleDownloads scene={scene} />
        </Files>
      </div>
    </>
  );
}
