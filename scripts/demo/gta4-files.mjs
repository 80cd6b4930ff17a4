import { writeGxt } from '../../dist/formats.js';
import { SCENES } from './gta4-story.mjs';
import { wadFile } from './gta4-wads.mjs';
import { crlf, float, floats, sceneList } from './spelling.mjs';

const FRAME_MS = 1000 / 30;

export function gta4Files() {
  const files = { 'scenes.csv': sceneList(SCENES), 'american.gxt': textFile() };
  for (const scene of SCENES) {
    files[`${scene.name}.cut`] = crlf(scene.parts.flatMap((part, index) => partLines(scene, part, index)));
    scene.parts.forEach((part, partIndex) =>
      part.sections.forEach((_, index) => {
        const first = part.frames[index] - part.frames[0];
        files[`${stemOf(scene, partIndex)}_${index}.wad`] = wadFile(
          part,
          index,
          first,
          frameCountOf(part.frames, index),
        );
      }),
    );
  }
  return files;
}

const stemOf = ({ name }, partIndex) => (partIndex === 0 ? name : `${name}p${partIndex + 1}`);
/** A boundary frame belongs to the section before it. */
const frameCountOf = (frames, index) => frames[index + 1] - frames[index] - (index === 0 ? 0 : 1);
const keyOf = (scene, partIndex, lineIndex) => `${scene.keyStem}_P${partIndex + 1}_${lineIndex + 1}`;

/** The tags come out in the order given. */
const blockLines = (blocks) =>
  Object.entries(blocks).flatMap(([tag, rows]) => [`[${tag}]`, ...rows, `[/${tag}]`]);

function partLines(scene, part, partIndex) {
  const isFirst = partIndex === 0;
  const stem = stemOf(scene, partIndex);
  const head = blockLines({
    CUTSCENE_HEADER: [part.frames.join('\t')],
    ...(isFirst && { DRAW_DISTANCE: [], MISSION_TEXT_NAME: [scene.table] }),
    TEXT: part.lines.map(
      ([start, duration], index) => `${start}\t${duration}\t${keyOf(scene, partIndex, index)}`,
    ),
    FLAGS: [],
    TIMECYCLE_MODIFIER_NAME: [],
    BLOCKING_BOUNDS: (part.bounds ?? []).map(boundsRow),
    CAMCORDER: [],
    ...(isFirst && { PLAYER_START: [floats(part.offset, ' ')] }),
    VARIATION: [],
    PROPS: [],
    ...part.blocks,
  });
  return [...head, ...part.sections.flatMap((_, index) => sectionLines(scene, part, stem, index))];
}

function sectionLines(scene, { frames, offset, cast, sections }, stem, index) {
  const { effects = [], blocks } = sections[index];

  const body = blockLines({
    MODELS: cast.map(
      ({ model, face }, id) => `${id} ${model} ${model}_${index}${face ? ` ${face}_${index}` : ''}`,
    ),
    COMPRESSION: cast.flatMap(({ face }, id) => (face ? [`${id} A`] : [])),
    LIGHTS: [],
    EFFECTS: effects.map((effect, number) => effectRow(effect, `effect${number + 1}_${index}`)),
    VEHICLE_DETAILS: [],
    VEHICLE_REMOVAL: [],
    ORIENT: [float(0)],
    TIME: [],
    OFFSET: [floats(offset, ' ')],
    DURATION: [float(frameCountOf(frames, index) * FRAME_MS)],
    AUDIO: [scene.name],
    ANIM: [`${stem}_${index}`],
    ANIMRANGE: [`range on ${floats([frames[0], frames.at(-1)], ' ')}`],
    CAMERA: [`camera_${index}`],
    ...blocks,
  });
  return ['[SECTION_START]', ...body, '[SECTION_END]'];
}

/** The outline runs through corners 1, 2, 4 and 3. */
function boundsRow([west, south, east, north, height]) {
  const floor = -1;
  const corners = [west, east].flatMap((x) => [south, north].flatMap((y) => [x, y, floor]));
  return floats([...corners, height], ' ');
}

function effectRow([name, subject, bone, start, end, position], clip) {
  return [`${name}:${clip}`, subject, bone, start, end, floats([...position, 0, 0, 0, 0], ' ')].join(' ');
}

function textFile() {
  const tables = {};
  for (const scene of SCENES) {
    const table = (tables[scene.table] ??= {});
    scene.parts.forEach(({ lines }, partIndex) => {
      lines.forEach(([, , words], index) => (table[keyOf(scene, partIndex, index)] = `~z~${words}`));
    });
  }
  return writeGxt('GTA4', tables);
}
