import { writeGxt, writeIfp } from '../../dist/formats.js';
import { cameraFile } from './camera.mjs';
import { talking } from './motion.mjs';
import { peopleFiles } from './people.mjs';
import { propFiles } from './props.mjs';
import { SCENES } from './san-andreas-story.mjs';
import { crlf, float, floats, sceneList } from './spelling.mjs';

export function sanAndreasFiles() {
  const files = {
    ...peopleFiles(),
    ...propFiles(),
    'scenes.csv': sceneList(SCENES),
    'american.gxt': textFile(([, , english]) => english),
    // The game's French text writes an underscore for the space before these marks.
    'french.gxt': textFile(([, , , french]) => french.replace(/ (?=[!?])/g, '_')),
  };
  for (const scene of SCENES) {
    files[`${scene.name}.cut`] = cutFile(scene);
    files[`${scene.name}.dat`] = cameraFile(scene.shots);
    files[`${scene.name}.ifp`] = animationFile(scene);
  }
  return files;
}

const secondsOf = (scene) => scene.shots.at(-1).until;
const keyOf = (scene, index) => `${scene.keyStem}_${String(index + 1).padStart(2, '0')}`;
const section = (name, rows) => [name, ...rows, 'end'];
const sectionIfUsed = (name, rows) => (rows.length > 0 ? section(name, rows) : []);

function cutFile(scene) {
  const {
    offset,
    cast,
    extraColour = 0,
    lines,
    uncompress = [],
    attach = [],
    remove = [],
    effects = [],
  } = scene;
  const models = cast.map(([model, animations]) => [1, model, ...Object.keys(animations)].join(', '));
  const texts = lines.map(([start, duration], index) => `${start},${duration},${keyOf(scene, index)}`);
  const attachments = attach.map((row) => row.join(','));
  const removals = remove.map(([position, model]) => `${floats(position, ',')},${model}`);
  const particles = effects.map((row) =>
    row.map((field) => (Array.isArray(field) ? floats(field, ',') : field)).join(','),
  );
  return crlf([
    ...section('info', [`offset ${floats(offset, ' ')}`]),
    ...section('model', models),
    ...section('extracol', [extraColour]),
    ...section('text', texts),
    ...section('uncompress', uncompress),
    ...section('motion', [`range on ${float(0)} ${float(secondsOf(scene) * 30)}`, 'quick off']),
    ...sectionIfUsed('attach', attachments),
    ...sectionIfUsed('remove', removals),
    ...sectionIfUsed('peffect', particles),
  ]);
}

function animationFile(scene) {
  const animations = scene.cast.flatMap(([model, motions]) => {
    const lines = scene.lines.filter((line) => line.at(-1) === model);
    // A speaker's jaw moves with the body, unless the face has an animation of its own.
    const needsJaw = lines.length > 0 && !Object.values(motions).includes(talking);
    return Object.entries(motions).map(([name, motion]) => ({
      name,
      tracks: [motion, ...(needsJaw ? [talking] : [])].flatMap((part) => part(secondsOf(scene), lines)),
    }));
  });
  return writeIfp({ format: 'ANPK', name: scene.name, animations });
}

function textFile(wordsOf) {
  const tables = {};
  for (const scene of SCENES) {
    const table = (tables[scene.table] ??= {});
    scene.lines.forEach((line, index) => (table[keyOf(scene, index)] = `~z~${wordsOf(line)}`));
  }
  return writeGxt('SAN_ANDREAS', tables);
}
