// A game and its mods as plain values by name, such as "prolog1 x" or "words PRO_01", and the ways to read and set them.
import { buildGxt } from '../../support/gxt-builder.js';
import { buildImgV2 } from '../../support/img-builder.js';
import { classicScene, entriesOf } from '../../support/made-up-games.js';

export const SCENES = { prolog1: ['PRO_01', 'PRO_02'], intro1a: ['INT_01'] };
export const KEYS = Object.values(SCENES).flat();
export const FILES = ['readme.txt', 'cleo/start.bin'];
const FONTS = ['stock', 'windows-1251', 'windows-1250'];

export const sceneValuesOf = (scene) => [`${scene} x`, ...SCENES[scene].map((key) => `${scene} ${key}`)];
export const WORDS = KEYS.map((key) => `words ${key}`);

export const STOCK = {
  ...Object.fromEntries(
    Object.keys(SCENES)
      .flatMap(sceneValuesOf)
      .map((name) => [name, name.endsWith(' x') ? 10 : 900]),
  ),
  ...Object.fromEntries(WORDS.map((name) => [name, `Stock ${name.slice(-2)}.`])),
};

export const NAMES = [
  ...Object.keys(STOCK),
  ...FILES.map((path) => `file ${path}`),
  ...['description prolog1', 'speaker PRO_01', 'font', 'limit', 'new extra1'],
];

/** A value that nothing has had before, as far as there are such. */
export function freshValue(name, serial, old) {
  if (name === 'font') return FONTS[(FONTS.indexOf(old) + 1) % FONTS.length];
  if (name.startsWith('new ')) return 1000 * serial;
  return /^(words|file|description|speaker) /.test(name) ? `Text ${serial}.` : 100 + serial;
}

/** A scene's .cut, with the values that are given. */
export const cutOf = (scene, values) =>
  String(classicScene(scene, { keys: SCENES[scene], x: values[`${scene} x`] })[`${scene}.cut`]).replace(
    /,900,(\w+)/g,
    (_, key) => `,${values[`${scene} ${key}`]},${key}`,
  );

export const gameFilesOf = (values) => ({
  'gta_sa.exe': 'MZ',
  'anim/cuts.img': buildImgV2(
    Object.keys(SCENES).flatMap((scene) =>
      entriesOf({ ...classicScene(scene), [`${scene}.cut`]: cutOf(scene, values) }),
    ),
  ),
  'text/american.gxt': buildGxt('SAN_ANDREAS', {
    MAIN: { MOBRING: 'Ring' },
    INTRO1: Object.fromEntries(KEYS.map((key) => [key, `~z~${values[`words ${key}`]}`])),
  }),
});

/** The mutation that sets a value, or with null takes it away. Files come in by import instead. */
export function mutationFor(mod, name, value) {
  const [kind, subject] = name.split(' ');
  const [text, collection] = [JSON.stringify(value), `collection: "${mod}"`];
  if (kind === 'words')
    return value === null
      ? `textRemove(${collection}, key: "${subject}")`
      : `textSet(input: { ${collection}, key: "${subject}", text: ${text}, table: "INTRO1" })`;
  if (kind === 'description') return `sceneDescribe(id: "${mod}/${subject}", description: ${text})`;
  if (kind === 'speaker') return `speakerSet(${collection}, key: "${subject}", speaker: ${text})`;
  if (kind === 'font') return `fontSet(${collection}, map: ${text})`;
  if (kind === 'limit')
    return `collectionLimitsSet(${collection}, limits: [{ name: "subtitles", value: ${value} }])`;
  if (kind === 'new')
    return `sceneCreate(input: { ${collection}, name: "${subject}", durationMs: ${value} })`;
  const edit =
    subject === 'x'
      ? `offsetSet: { to: { x: ${value}, y: 20, z: 3 } }`
      : `subtitleUpdate: { ofKey: "${subject}", durationMs: ${value} }`;
  return `sceneEdit(id: "${mod}/${kind}", edits: [{ ${edit} }])`;
}

const SEEN = `query ($mod: String!) {
  collection(name: $mod) { fonts { map } limits { name value stock } }
  scenes(filter: { collection: $mod, inherited: true, hasFiles: true }) {
    nodes { name durationMs subtitles { key durationMs } ... on ClassicScene { offset { x } } }
  }
  ${KEYS.map((key) => `${key}: gameText(collection: $mod, key: "${key}") { text }`).join(' ')}
  described: noteHistory(collection: $mod, fields: [SCENE_DESCRIPTION], subjects: ["prolog1"], first: 1) { after }
  spoken: noteHistory(collection: $mod, fields: [LINE_SPEAKER], subjects: ["PRO_01"], first: 1) { after }
}`;

/** All but a mod's files, as the game would have it with that mod installed. What is not there is left out. */
export async function valuesSeen({ query }, mod) {
  const { collection, scenes, described, spoken, ...words } = await query(SEEN, { mod });
  const limit = collection.limits.find(({ value, stock }) => value !== stock);
  const ofScenes = scenes.nodes.flatMap(({ name, durationMs, offset, subtitles }) =>
    name in SCENES
      ? [[`${name} x`, offset.x], ...subtitles.map((line) => [`${name} ${line.key}`, line.durationMs])]
      : [[`new ${name}`, durationMs]],
  );
  return withoutGaps({
    ...Object.fromEntries(ofScenes),
    ...Object.fromEntries(KEYS.map((key) => [`words ${key}`, words[key][0]?.text])),
    'description prolog1': described[0]?.after?.match(/^Text \d+\.$/)?.[0],
    'speaker PRO_01': spoken[0]?.after,
    font: collection.fonts[0]?.map,
    limit: limit?.value,
  });
}

export const withoutGaps = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));
