import { afterAll, beforeAll } from '@jest/globals';
import { openCatalog } from '../../src/index.js';
import { bytesOf } from './scene-text.js';
import { tempDb } from './temp.js';

const PAYLOAD = `{
  scene { id revision } files { name base64 } diff changes warnings { code } userErrors { code message field }
}`;

export const EDIT = `mutation ($id: ID!, $edits: [SceneEdit!]!, $expectedRevision: Int, $dryRun: Boolean) {
  sceneEdit(id: $id, edits: $edits, expectedRevision: $expectedRevision, dryRun: $dryRun) ${PAYLOAD}
}`;

const XYZ = '{ x y z }';
const AT_EITHER_LEVEL = `
  variations { subject component componentName drawable texture timeMs }
  props { subject propIndex anchor anchorName }
  fixups { position ${XYZ} model radius }
  attachments { parent child boneId }
  extraRooms
  unknownBlocks { tag rows }`;

/** All that the API tells of a scene's .cut and .dat. */
export const SCENE_DATA = `{
  durationMs
  cast { part index subject model { name } animations { name section faceName } }
  subtitles { part index startMs sceneTimeMs durationMs key }
  ... on ClassicScene {
    offset ${XYZ} extraColour uncompressed motion
    attachments { parent child boneId }
    removals { position ${XYZ} model }
    particleEffects { name startMs durationMs object bone position ${XYZ} direction ${XYZ} }
    camera {
      fov { timeMs value inControl outControl }
      roll { timeMs value inControl outControl }
      position { timeMs value ${XYZ} inControl ${XYZ} outControl ${XYZ} }
      target { timeMs value ${XYZ} inControl ${XYZ} outControl ${XYZ} }
    }
  }
  ... on Gta4Scene {
    parts {
      index startMs durationMs frames flags flagMask unknownFlags missionTextName timecycleModifier maxPeds maxCars
      playerStart ${XYZ}
      drawDistances { timeMs counter distance nearClip }
      blockingBounds { corners ${XYZ} height }
      camcorder { startMs endMs }
      ${AT_EITHER_LEVEL}
      sections {
        index startMs durationMs offset ${XYZ} orientation anim audio camera lights time
        animRange { mode from to }
        models { subject model animation faceAnimation extra }
        compressions { subject level }
        effects { name subject boneId startMs endMs position ${XYZ} rotation ${XYZ} extra parameter parameterValue }
        vehicleDetails { subject colours dirt livery }
        vehicleRemovals { subject boneId }
        removals { position ${XYZ} model radius }
        ${AT_EITHER_LEVEL}
      }
    }
  }
}`;

/** Contents by name, one character a byte, from the API's `files { name base64 }`. */
export const contentsOf = (files) =>
  Object.fromEntries(
    files.map(({ name, base64 }) => [name, Buffer.from(base64, 'base64').toString('latin1')]),
  );

/** A catalog in a real file for the enclosing suite, reached through GraphQL alone. */
export function useSceneCatalog() {
  const db = tempDb();
  let catalog;
  beforeAll(async () => void (catalog = await openCatalog(db)));
  afterAll(() => catalog.close());

  // Through JSON, as a client has it.
  const query = async (document, variables?) =>
    JSON.parse(JSON.stringify(await catalog.query(document, variables)));
  const scene = async (id, fields) =>
    (await query(`query ($id: ID!) { scene(id: $id) ${fields} }`, { id })).scene;
  return {
    db,
    query,
    scene,
    execute: (document, variables?) => catalog.execute({ query: document, variables }),
    files: async (id) => contentsOf((await scene(id, '{ files { name base64 } }')).files),
    edit: async (id, edits, guard = {}) => (await query(EDIT, { id, edits, ...guard })).sceneEdit,
    /** Runs one mutation, written as its field with arguments. */
    mutate: async (call, fields = PAYLOAD) => (await query(`mutation { done: ${call} ${fields} }`)).done,
    async import(collection, contents, game?) {
      const files = Object.entries(contents).map(([name, content]) => ({
        name,
        base64: bytesOf(content).toString('base64'),
      }));
      const { filesImport } = await query(
        `mutation ($files: [FileInput!]!, $collection: String, $game: Game) {
          filesImport(files: $files, collection: $collection, game: $game) { userErrors { message } }
        }`,
        { files, collection, game },
      );
      if (filesImport.userErrors.length > 0) throw new Error(filesImport.userErrors[0].message);
    },
  };
}
