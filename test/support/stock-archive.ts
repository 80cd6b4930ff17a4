import { readFileSync } from 'node:fs';
import { buildGxt } from './gxt-builder.js';
import { buildIfp } from './ifp-builder.js';
import { buildImgV2 } from './img-builder.js';
import { cameraDat, classicCut, entriesOf } from './made-up-games.js';

const seed = JSON.parse(readFileSync(new URL('../../seed/san-andreas-scenes.json', import.meta.url), 'utf8'));
const NAMES = seed.scenes.map(({ name }) => name);
const PLACEHOLDER = '#######';

/** Six actors of 60 bones, as a stock scene has. Every scene gets its own name, so that no two are stored as one. */
function ifpMaker(keyCount) {
  const keys = Array.from({ length: keyCount }, (_, key) => ({
    seconds: key / 15,
    position: [key / 100, 0, 0],
  }));
  const tracks = Array.from({ length: 60 }, (_, boneId) => ({ bone: `Bone ${boneId}`, boneId, keys }));
  const models = Array.from({ length: 6 }, (_, index) => `csactor${index}`);
  const template = buildIfp({ name: PLACEHOLDER, animations: models.map((name) => ({ name, tracks })) });
  const ifpNamed = (name) => {
    const bytes = Buffer.from(template);
    bytes.write(name.padEnd(PLACEHOLDER.length, '\0'), template.indexOf(PLACEHOLDER), 'latin1');
    return bytes;
  };
  return { models, ifpNamed };
}

/** An invented San Andreas of the real one's size: 148 scenes in 444 entries and 270 MB, and their text. */
export function stockSizeGame() {
  const { models, ifpNamed } = ifpMaker(156);
  const keysOf = (scene) => Array.from({ length: 20 }, (_, line) => `S${scene}_${line}`);
  const entries = NAMES.flatMap((name, scene) => [
    ...entriesOf({
      [`${name}.cut`]: classicCut({ models, keys: keysOf(scene), x: scene }),
      [`${name}.dat`]: cameraDat(Array.from({ length: 30 }, (_, key) => [key, key + scene])),
    }),
    { name: `${name}.ifp`, bytes: ifpNamed(name) },
  ]);
  const lines = NAMES.flatMap((name, scene) => keysOf(scene).map((key) => [key, `~z~A line of ${name}.`]));
  return {
    'anim/cuts.img': buildImgV2(entries),
    'text/american.gxt': buildGxt('SAN_ANDREAS', { MAIN: Object.fromEntries(lines) }),
  };
}
