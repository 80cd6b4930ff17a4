import { cameraClip, writeWad } from '../../scripts/writers/wad.mjs';
import { Random, times } from './random.mjs';

export const WAD_COUNT = 300;
const DISTINCT = 4;
const FRAMES = 1351;
const BITS = 12;
const [PEOPLE, BONES, FACE_SHAPES, PROPS] = [5, 70, 30, 6];

/** Smooth, with the tremor of captured motion. */
function motion(random, width, reach) {
  const waves = times(width, () => [random.between(0.005, 0.05), random.between(0, 6)]);
  return times(FRAMES, (frame) =>
    waves.map(([speed, phase]) => reach * Math.sin(phase + speed * frame) + random.between(0, 0.002)),
  );
}

function sectionWad(random) {
  const track = (kind, id, width, reach = 0.5) => ({
    kind,
    id,
    bits: BITS,
    frames: motion(random, width, reach),
  });
  const [places, turns] = [motion(random, 3, 5), motion(random, 4, 0.5)];
  const views = places.map((position, frame) => ({ position, rotation: turns[frame], fov: 40 }));
  return writeWad([
    cameraClip('camera_0', views, [200, 500, 900], BITS),
    ...times(PEOPLE, (person) => [
      {
        name: `person${person}_0`,
        tracks: [track(5, 0, 3, 3), ...times(BONES, (bone) => track(1, bone, 4))],
      },
      { name: `person${person}_head_0`, tracks: times(FACE_SHAPES, (shape) => track(21, shape, 1)) },
    ]).flat(),
    ...times(PROPS, (prop) => ({ name: `prop${prop}_0`, tracks: [track(0, 0, 3, 3), track(1, 0, 4)] })),
  ]);
}

/** Quantised sections of 45 seconds. Writing one takes seconds, so a few are repeated, each with an ending of its own. */
export function wadFiles() {
  const distinct = times(DISTINCT, (index) => sectionWad(new Random(500 + index)));
  return times(WAD_COUNT, (index) => [
    `section${index}_0.wad`,
    Buffer.concat([distinct[index % DISTINCT], Buffer.from(String(index))]),
  ]);
}
