import type { VNode } from 'preact';
import type { MotionSample } from '../../animation/motion.js';
import type { RunQuery } from '../../api/run-query.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { AnimationFilePageQuery } from '../../generated/site/graphql.js';
import { allNodes } from '../all-nodes.js';
import { SetEntry } from '../components/animation-set.js';
import { Diagnostics } from '../components/diagnostics.js';
import { EditLink } from '../components/edit-link.js';
import { Files } from '../components/files.js';
import { History, wantedRevisions } from '../components/history.js';
import { CollectionLink, SceneLink } from '../components/links.js';
import { Section } from '../components/section.js';
import { Skeleton } from '../components/skeleton.js';
import { Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { animationEntry } from '../search/entry.js';

const ANIMATION_FILE_PAGE = graphql(`
  query AnimationFilePage($id: ID!, $withHistory: Boolean!) {
    animationFile(id: $id) {
      id
      name
      format
      packageName
      collection {
        name
      }
      scene {
        id
      }
      file {
        ...FileFacts
      }
      frames {
        index
        name
        parent
      }
      sets {
        index
        name
        trackCount
        keyCount
        keyTimeCount
        firstTick
        lastTick
        ticksPerSecond
        durationMs
        tracks {
          bone
          keyCount
        }
      }
      diagnostics {
        ...DiagnosticFacts
      }
      revisions(first: 10) @include(if: $withHistory) {
        ...RevisionFacts
      }
    }
  }
`);

const SET_MOTION = graphql(`
  query SetMotion($id: ID!, $samples: Int!) {
    animationFile(id: $id) {
      sets {
        motion(samples: $samples) {
          tick
          keyPosition
          amount
          isJump
        }
      }
    }
  }
`);

const ANIMATION_FILE_IDS = graphql(`
  query AnimationFileIds($after: String) {
    list: animationFiles(first: 500, after: $after) {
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

const ANIMATION_FILE_BYTES = graphql(`
  query AnimationFileBytes($id: ID!) {
    animationFile(id: $id) {
      file {
        name
        sha256
        base64
      }
    }
  }
`);

type AnimationFile = NonNullable<AnimationFilePageQuery['animationFile']>;

const SAMPLES_A_FILE = 20_000;
const MOST_SAMPLES_A_SET = 500;

export const animationFilePages: PageKind = {
  pathOf: paths.animationFile,
  subjects: async ({ query }) => (await allNodes(query, ANIMATION_FILE_IDS, {})).map(({ id }) => id),
  load,
};

async function load(visit: Visit, id: string): Promise<Page | null> {
  const { query, isLive } = visit;
  const variables = { id, withHistory: isLive };
  const { animationFile: file } = await query(ANIMATION_FILE_PAGE, variables);
  if (!file) return null;
  file.revisions = await wantedRevisions(visit, file, false);
  const setEntries = file.sets.flatMap(({ name, index }) =>
    name ? [animationEntry(file.id, name, index)] : [],
  );
  return {
    title: file.name,
    section: paths.animations,
    source: { document: ANIMATION_FILE_PAGE, variables },
    searchEntries:
      file.packageName === null
        ? [{ ...animationEntry(file.id, file.name), alsoKnownAs: file.id.split('/')[0] }, ...setEntries]
        : setEntries,
    files: [file.file],
    loadFiles: async () => {
      const { animationFile } = await query(ANIMATION_FILE_BYTES, { id });
      return animationFile ? [animationFile.file] : [];
    },
    body: <FileBody file={file} motions={await motionsOf(query, file)} />,
  };
}

async function motionsOf(query: RunQuery, { id, sets }: AnimationFile): Promise<MotionSample[][]> {
  if (!sets.some(({ keyTimeCount }) => keyTimeCount)) return [];
  const samples = Math.min(MOST_SAMPLES_A_SET, Math.ceil(SAMPLES_A_FILE / sets.length));
  const { animationFile } = await query(SET_MOTION, { id, samples });
  return animationFile?.sets.map(({ motion }) => motion) ?? [];
}

function FileBody({ file, motions }: { file: AnimationFile; motions: MotionSample[][] }): VNode {
  const { sets, frames, scene, packageName } = file;
  const longestMs = sets.reduce((longest, { durationMs }) => Math.max(longest, durationMs ?? 0), 0);
  return (
    <>
      <Slate
        kicker={[
          packageName === null ? 'DirectX file / ' : 'IFP package / ',
          <CollectionLink name={file.collection.name} />,
        ]}
        title={file.name}
        facts={[
          ['Format', file.format],
          ['Sets', sets.length],
          ['Keys', sets.reduce((total, { keyCount }) => total + keyCount, 0).toLocaleString('en')],
        ]}
      >
        {scene && (
          <p class="lead">
            The animations of the scene <SceneLink id={scene.id} />.
          </p>
        )}
        <p>
          <EditLink to={scene ? { scene: scene.id } : { file: file.id }}>
            {packageName === null
              ? 'Split it into clips'
              : scene
                ? 'Edit its scene'
                : 'Open it in the editor'}
          </EditLink>
        </p>
      </Slate>
      <Section
        title="Sets"
        note={
          motions.length > 0 && 'Between two actions there is usually a jump or a flat stretch: cut there'
        }
      >
        {sets.length === 0 && <p class="muted">This file holds no animation.</p>}
        {sets.map((set) => (
          <SetEntry set={set} motion={motions[set.index] ?? []} longestMs={longestMs} />
        ))}
      </Section>
      <div class="columns">
        {frames.length > 0 && (
          <Section title="Skeleton" note={count(frames.length, 'frame')}>
            <Skeleton frames={frames} />
          </Section>
        )}
        <Files files={[file.file]} />
      </div>
      <Diagnostics diagnostics={file.diagnostics} />
      {!scene && <History revisions={file.revisions} />}
    </>
  );
}
