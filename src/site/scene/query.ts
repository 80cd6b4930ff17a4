import { GRAPHQL_MAX_INT } from 'graphql';
import type { RunQuery } from '../../api/run-query.js';
import { graphql } from '../../generated/site/gql.js';
import type { ScenePageQuery } from '../../generated/site/graphql.js';
import type { TimedPose } from '../../scenes/camera/path.js';
import type { SampledShot } from '../plots/camera-track.js';

export type Scene = NonNullable<ScenePageQuery['scene']>;
export type ClassicScene = Extract<Scene, { __typename: 'ClassicScene' }>;
export type Part = Extract<Scene, { __typename: 'Gta4Scene' }>['parts'][number];

// prettier-ignore
export const SCENE_PAGE = graphql(`
  query ScenePage($id: ID!, $isLive: Boolean!) {
    scene(id: $id) {
      __typename id name aliases game revision description mission durationMs durationSource hasCamera stageUrl
      sound @include(if: $isLive) { url }
      soundProblem @include(if: $isLive)
      shots { startMs endMs }
      collection { name }
      place { zone isInterior }
      cast { part subject inferred character isModelLabelled vehicle { name isModelLabelled } model { name } ...Role }
      subtitles { ...Heard }
      files { ...FileFacts }
      diagnostics { ...DiagnosticFacts }
      revisions(first: 10) @include(if: $isLive) { ...RevisionFacts }
      wordChanges(first: 500) @include(if: $isLive) { language title createdAt changes }
      ... on ClassicScene {
        offset { x y z }
        
        animationFile { id name }
        faceAnimations { name durationMs keyCount }
        storiesAnimations { name durationMs }
        extraColour uncompressed motion
        attachments { parent child boneId }
        removals { model position { x y z } radius }
        particleEffects { name startMs durationMs object bone position { x y z } }
      }
      ... on Gta4Scene {
        parts {
          index startMs durationMs flags unknownFlags frames missionTextName timecycleModifier maxPeds
          maxCars
          playerStart { x y z }
          drawDistances { timeMs distance nearClip }
          blockingBounds { corners { x y z } height }
          camcorder { startMs endMs }
          variations { subject component componentName drawable texture timeMs }
          props { subject propIndex anchor anchorName }
          fixups { model position { x y z } radius }
          attachments { parent child boneId }
          extraRooms
          unknownBlocks { tag rows }
          sections {
            index startMs durationMs orientation anim audio camera lights
            offset { x y z }
            effects { name subject boneId startMs endMs }
            vehicleDetails { subject colours dirt livery }
            vehicleRemovals { subject boneId }
            removals { model position { x y z } radius }
            variations { subject component componentName drawable texture timeMs }
            props { subject propIndex anchor anchorName }
            fixups { model position { x y z } radius }
            attachments { parent child boneId }
            extraRooms
            unknownBlocks { tag rows }
          }
        }
      }
    }
  }
`);

// prettier-ignore
const SHOT_POSES = graphql(`
  query ShotPoses($id: ID!, $count: Int!) {
    scene(id: $id) {
      shots {
        startMs endMs
        poses(count: $count) { timeMs fov roll position { x y z } target { x y z } }
      }
    }
  }
`);

const SAMPLE_STEP_MS = 500;
const SAMPLES_A_SCENE = 800;
const SAMPLES_A_SHOT = { least: 2, usual: 32, most: 200 };

/** Shots are sampled closely enough for the longest, within a budget for the scene. */
export async function sampledShots(query: RunQuery, scene: Scene): Promise<SampledShot[]> {
  const { shots } = scene;
  // A broken file can run past the times that the API can sample. Its page must still show, with its diagnostics.
  if (shots.length === 0 || shots.some(({ endMs }) => endMs > GRAPHQL_MAX_INT)) return [];
  const longestMs = shots.reduce((longest, { startMs, endMs }) => Math.max(longest, endMs - startMs), 0);
  const wanted = Math.max(SAMPLES_A_SHOT.usual, longestMs / SAMPLE_STEP_MS);
  const affordable = Math.min(SAMPLES_A_SHOT.most, SAMPLES_A_SCENE / shots.length);
  const count = Math.max(SAMPLES_A_SHOT.least, Math.floor(Math.min(wanted, affordable)));

  const { scene: sampled } = await query(SHOT_POSES, { id: scene.id, count });
  return (sampled?.shots ?? [])
    .map((shot, index) => ({
      ...shot,
      poses: index > 0 ? withSettledLens(shot.poses) : shot.poses,
      number: index + 1,
    }))
    .filter(({ poses }) => poses.length > 0);
}

/** FOV and roll often cut a frame after the position, which would draw a ramp from the shot before. */
function withSettledLens(poses: TimedPose[]): TimedPose[] {
  const [first, second] = poses;
  return first && second ? poses.with(0, { ...first, fov: second.fov, roll: second.roll }) : poses;
}

export function partsOf(scene: Scene): Part[] {
  return scene.__typename === 'Gta4Scene' ? scene.parts : [];
}
