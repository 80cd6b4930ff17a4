import { SAN_ANDREAS_SCENES } from '../../dist/catalog/contents/seed.js';
import { crlf, float, floats } from '../../scripts/demo/spelling.mjs';
import { ifpFile } from './ifp.mjs';
import { Random, times, word } from './random.mjs';

export const SCENE_COUNT = 148;
const PERSON_BONES = 61;

const section = (name, rows) => [name, ...rows, 'end'];

function cutFile(random, cast, lines, seconds) {
  return crlf([
    ...section('info', [`offset ${floats(random.point(2500), ' ')}`]),
    ...section(
      'model',
      cast.map(({ name }) => `1, ${name}, ${name}`),
    ),
    ...section('extracol', [random.whole(0, 14)]),
    ...section(
      'text',
      lines.map((line) => line.join(',')),
    ),
    ...section('uncompress', []),
    ...section('motion', [
      `range on ${float(0)} ${float(seconds * 30)}`,
      'quick off',
      ...cast.map(({ name }) => `${name}:Root(tag0),1`),
    ]),
  ]);
}

/** Field of view, roll, position and target. */
function cameraFile(random, seconds) {
  const block = (valueOf) => {
    const count = random.whole(14, 54);
    const rows = times(count, (index) => {
      const value = floats(valueOf(), ',');
      return `${float((seconds * index) / (count - 1))}f,${value},${value},${value},`;
    });
    return [`${count},`, ...rows, ';'];
  };
  const place = () => random.point(8);
  return crlf([() => [random.between(30, 80)], () => [random.between(-3, 3)], place, place].flatMap(block));
}

/** One stock game's worth of scenes. Each further `copy` has its own names and supporting cast. */
export function sanAndreasScenes(copy, archiveBytes) {
  const random = new Random(100 + copy);
  const people = times(90, (index) => `cs${word(2100 + 500 * copy + index)}`);
  const props = times(300, (index) => `cs${word(2200 + 500 * copy + index)}`);

  return random.shares(SCENE_COUNT * 70, SCENE_COUNT, 15).map((seconds, index) => {
    const name = copy === 0 ? SAN_ANDREAS_SCENES[index].name : `mod${copy}${index + 100}`;
    const cast = [
      ...['csplay', ...random.favourites(people, random.whole(1, 5))].map((name) => ({
        name,
        boneCount: PERSON_BONES,
      })),
      ...random
        .favourites(props, random.whole(1, 6))
        .map((name) => ({ name, boneCount: random.whole(1, 4) })),
    ];
    const lines = times(Math.floor(seconds / 3.5), (line) => [
      3500 * line + random.whole(0, 500),
      random.whole(900, 2900),
      `${copy}${index + 100}_${line}`,
    ]);
    const [cut, dat] = [cutFile(random, cast, lines, seconds), cameraFile(random, seconds)];
    const ifpBytes = (archiveBytes * seconds) / (SCENE_COUNT * 70) - cut.length - dat.length - 3072;
    return {
      models: cast.map((member) => member.name),
      texts: { [`T${100 + (index >> 1)}`]: lines.map(([, , key]) => key) },
      files: {
        [`${name}.cut`]: Buffer.from(`${cut}\0`),
        [`${name}.dat`]: Buffer.from(`${dat}\0`),
        [`${name}.ifp`]: ifpFile(new Random(1000 * copy + index), name, cast, seconds, ifpBytes),
      },
    };
  });
}
