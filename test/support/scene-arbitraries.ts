import fc from 'fast-check';
import { cameraFile, classicCut, gta4Part, times } from './scene-text.js';

export const gameName = fc
  .stringMatching(/^[A-Za-z][A-Za-z0-9_@-]{0,5}[a-z]$/)
  .filter((name) => !/^(end|info|text|model|motion|attach|remove|peffect)$/i.test(name));
/** Eighths print exactly, in six decimals as in 32 bits. */
const coordinate = fc.integer({ min: -8000, max: 8000 }).map((eighths) => eighths / 8);
export const point = fc.tuple(coordinate, coordinate, coordinate);
export const vec3 = ([x, y, z]) => ({ x, y, z });

const few = (item, maxLength = 4) => fc.array(item, { maxLength });
const fixed = (numbers) => numbers.map((number) => number.toFixed(6));

const subtitles = few(
  fc.record({ startMs: fc.nat(9000), durationMs: fc.integer({ min: 1, max: 4000 }), key: gameName }),
  6,
).map((rows) => rows.toSorted((a, b) => a.startMs - b.startMs));

/** A valid San Andreas .cut, with the data that it was written from. */
export const classicScene = fc
  .record({
    offset: point,
    cast: fc.array(
      fc.record({ model: gameName, animations: fc.array(gameName, { minLength: 1, maxLength: 3 }) }),
      { minLength: 1, maxLength: 5 },
    ),
    subtitles,
    attachments: few(fc.tuple(fc.nat(), fc.nat(), fc.nat(60))),
    effects: few(fc.tuple(gameName, fc.nat(9000), fc.nat(), point)),
    removals: few(fc.tuple(point, gameName)),
  })
  .map((data) => {
    const size = data.cast.length;
    const text = classicCut({
      info: [`offset ${fixed(data.offset).join(' ')}`],
      model: data.cast.map(({ model, animations }) => `1, ${model}, ${animations.join(', ')}`),
      text: data.subtitles.map(({ startMs, durationMs, key }) => `${startMs},${durationMs},${key}`),
      uncompress: [data.cast[0].animations[0]],
      motion: ['range off', 'left arm:Bip01 (x),3'],
      attach: data.attachments.map(([parent, child, bone]) => `${parent % size},${child % size},${bone}`),
      remove: data.removals.map(([position, model]) => `${position.join()},${model}`),
      peffect: data.effects.map(
        ([name, startMs, object, position]) =>
          `${name},${startMs},-1,${object % (size + 1)},3,${position.join()},0.0,0.0,-1.0`,
      ),
    });
    return { ...data, text };
  });

/** Keys from 0 to 10 s, with cuts of 0 and 20 ms among the blends. */
const track = (value) =>
  fc
    .tuple(few(fc.tuple(fc.constantFrom(0, 0.02, 0.5, 1.25), value, value, value), 6), value, value)
    .map(([inner, first, last]) => {
      let seconds = 1;
      const keys = inner.map(([gap, ...values]) => [
        (seconds = Number((seconds + gap).toFixed(6))),
        ...values,
      ]);
      return [[0, first, first, first], ...keys, [10, last, last, last]];
    });

const nearby = fc.tuple(...times(3, () => fc.integer({ min: -80, max: 80 }).map((eighths) => eighths / 8)));

export const camera = fc
  .record({
    fov: track(fc.integer({ min: 20, max: 90 })),
    roll: track(fc.integer({ min: -9, max: 9 })),
    position: track(nearby),
    target: track(nearby),
  })
  .map((tracks) => ({ tracks, text: cameraFile(tracks) }));

const gta4PartData = fc.record({
  firstFrame: fc.nat(900),
  models: fc.array(gameName, { minLength: 1, maxLength: 4 }),
  subtitles,
  flags: fc.subarray(['FLAG_USE_ONE_AUDIO', 'SHORT_FADE_OUT', 'MADE_UP_FLAG']),
  variations: few(fc.tuple(fc.nat(), fc.nat(10))),
  sections: fc.array(
    fc.record({ frames: fc.integer({ min: 30, max: 600 }), offset: point, effects: few(fc.nat(), 2) }),
    { minLength: 1, maxLength: 3 },
  ),
});

/** A valid GTA IV .cut, with the data that it was written from. */
export const gta4Scene = fc.array(gta4PartData, { minLength: 1, maxLength: 3 }).map((parts) => {
  const texts = parts.map(({ firstFrame, models, subtitles, flags, variations, sections }) =>
    gta4Part({
      firstFrame,
      TEXT: subtitles.map(({ startMs, durationMs, key }) => `${startMs}\t${durationMs}\t${key}`),
      FLAGS: flags,
      VARIATION: variations.map(([subject, component]) => `${subject % models.length} ${component} 1 0`),
      sections: sections.map(({ frames, offset, effects }, index) => ({
        frames,
        MODELS: models.map((model, subject) => `${subject} ${model} ${model}_${index} `),
        COMPRESSION: ['0 A'],
        OFFSET: [fixed(offset).join(' ')],
        EFFECTS: effects.map(
          (subject) =>
            `fx:clip_${index} ${(subject % (models.length + 1)) - 1} 0 500 900 0 0 0 0 0 0 0.000000`,
        ),
        WEATHER: ['kept as it is'],
      })),
    }),
  );
  return { parts, text: texts.join('\r\n') };
});
