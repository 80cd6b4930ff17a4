import { crlf, float, floats } from '../../scripts/demo/spelling.mjs';
import { Random, times, word } from './random.mjs';

// The totals of the shipped files, episodes included.
export const SCENE_COUNT = 344;
const PART_COUNT = 419;
const SECTION_COUNT = 810;
const SUBTITLE_COUNT = 8800;
const MODELS_PER_SECTION = [4, 14];
const SECTION_FRAMES = 1350;

const blocks = (rowsByTag) =>
  Object.entries(rowsByTag).flatMap(([tag, rows]) => [`[${tag}]`, ...rows, `[/${tag}]`]);

function sectionLines(random, { stem, cast, offset, sectionCount }, index) {
  const effect = (number) => {
    const start = (index * SECTION_FRAMES * 1000) / 30 + random.whole(0, 30_000);
    const place = floats([...random.point(2), 0, 0, 0, 0], ' ');
    return `FX_CS_${word(number)}:effect${number}_${index} 0 1232 ${start} ${start + 2000} ${place}`;
  };
  const body = blocks({
    MODELS: cast.map(
      ({ model, hasFace }, id) =>
        `${id} ${model} ${model}_${index}${hasFace ? ` ${model.toLowerCase()}_head_${index}` : ''}`,
    ),
    COMPRESSION: cast.flatMap(({ hasFace }, id) => (hasFace ? [`${id} A`] : [])),
    LIGHTS: times(random.whole(0, 6), (number) => `fill${number}_${index}`),
    EFFECTS: times(random.whole(0, 4), effect),
    VEHICLE_DETAILS: times(random.whole(0, 1), () => `${cast.length - 1} 34 34 1 0 14`),
    VEHICLE_REMOVAL: [],
    ORIENT: [float(0)],
    TIME: [],
    OFFSET: [offset],
    // A boundary frame belongs to the section before it.
    DURATION: [float(((SECTION_FRAMES - Math.sign(index)) * 1000) / 30)],
    AUDIO: [stem],
    ANIM: [`${stem}_${index}`],
    ANIMRANGE: [`range on ${floats([0, sectionCount * SECTION_FRAMES], ' ')}`],
    CAMERA: [`camera_${index}`],
  });
  return ['[SECTION_START]', ...body, '[SECTION_END]'];
}

function partLines(random, part, isFirst) {
  const { table, keys, offset, sectionCount } = part;
  const durationMs = (sectionCount * SECTION_FRAMES * 1000) / 30;
  const step = Math.floor(durationMs / (keys.length + 1));
  const head = blocks({
    CUTSCENE_HEADER: [times(sectionCount + 1, (index) => index * SECTION_FRAMES).join('\t')],
    ...(isFirst && {
      DRAW_DISTANCE: times(random.whole(0, 24), (n) => `${n * 1800} ${n} ${float(random.whole(20, 90), 5)}`),
      MISSION_TEXT_NAME: [table],
    }),
    TEXT: keys.map((key, index) => `${index * step}\t${random.whole(step >> 1, step)}\t${key}`),
    FLAGS: times(random.whole(0, 1), () => 'FLAG_USE_ONE_AUDIO'),
    TIMECYCLE_MODIFIER_NAME: [],
    BLOCKING_BOUNDS: times(random.whole(0, 3), () =>
      floats([...times(4, () => random.point(40)).flat(), 8], ' '),
    ),
    CAMCORDER: [],
    ...(isFirst && { PLAYER_START: [offset] }),
    VARIATION: times(random.whole(0, 10), (component) => `1 ${component} ${random.whole(0, 3)} 0`),
    PROPS: times(random.whole(0, 1), () => '1 1 0'),
  });
  return [...head, ...times(sectionCount, (index) => sectionLines(random, part, index)).flat()];
}

/** One stock game's worth of scenes. Each further `copy` has its own names and supporting cast. */
export function gta4Scenes(copy) {
  const random = new Random(200 + copy);
  const people = times(250, (index) => `CS_${word(2100 + 1200 * copy + index)}`);
  const props = times(900, (index) => `CS_${word(2400 + 1200 * copy + index)}`);
  const sectionCounts = random.shares(SECTION_COUNT, PART_COUNT, 1);
  const subtitleCounts = random.shares(SUBTITLE_COUNT, PART_COUNT);

  return random.shares(PART_COUNT, SCENE_COUNT, 1).map((partCount, index) => {
    const name = `m${copy}_${word(50 + index)}`;
    const table = `T${copy}${100 + (index >> 1)}`;
    const parts = times(partCount, (part) => {
      const size = random.whole(...MODELS_PER_SECTION);
      const actors = ['player', ...random.favourites(people, Math.ceil(size / 3))];
      const stem = `${name}p${part}`;
      return {
        stem,
        table,
        sectionCount: sectionCounts.pop(),
        keys: times(subtitleCounts.pop(), (line) => `${stem}_${line}`.toUpperCase()),
        offset: floats(random.point(1500), ' '),
        cast: [
          ...actors.map((model) => ({ model, hasFace: true })),
          ...random.favourites(props, size - actors.length).map((model) => ({ model })),
        ],
      };
    });
    const cut = crlf(parts.flatMap((part, number) => partLines(random, part, number === 0)));
    return {
      models: parts.flatMap(({ cast }) => cast.map(({ model }) => model)),
      texts: { [table]: parts.flatMap(({ keys }) => keys) },
      files: { [`${name}.cut`]: Buffer.from(cut) },
    };
  });
}
