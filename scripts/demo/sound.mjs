// The demo's tracks are computed: the sea, and for each line a murmur of vowels.
import { encodeSound } from '../../dist/kinds/sound-codecs.js';
import { openScene } from '../../dist/scenes/scene.js';
import { subtitlesOf } from '../../dist/scenes/subtitles.js';
import { sceneDurationMs } from '../../dist/scenes/timeline.js';

const RATE = 8000;
const SYLLABLE_SECONDS = 0.21;
/** The first two resonances of five vowels, in hertz. */
// prettier-ignore
const VOWELS = [[730, 1090], [530, 1840], [300, 2200], [570, 840], [320, 870]];

function randomFrom(text) {
  let state = [...text].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 7) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

function addSea(samples, random) {
  let low = 0;
  samples.forEach((_, at) => {
    low += (random() - 0.5 - low) * 0.03;
    samples[at] = low * (0.035 + 0.02 * Math.sin(at / RATE));
  });
}

function addSyllable(samples, startSeconds, pitch, vowel) {
  const [start, length] = [Math.round(startSeconds * RATE), SYLLABLE_SECONDS * RATE];
  for (let hertz = pitch; hertz < 3000; hertz += pitch) {
    const level = vowel.reduce(
      (sum, peak, index) => sum + 0.12 / (index + 1) / (1 + ((hertz - peak) / 110) ** 2),
      0,
    );
    for (let at = 0; at < length; at++)
      samples[start + at] +=
        level *
        Math.sin((Math.PI * at) / length) ** 0.6 *
        Math.sin((2 * Math.PI * hertz * at * (1 - (0.03 * at) / length)) / RATE);
  }
}

function addLine(samples, { sceneTimeMs, durationMs, index }, random) {
  const syllables = Math.floor((0.8 * durationMs) / 1000 / SYLLABLE_SECONDS);
  for (let syllable = 0; syllable < syllables; syllable++) {
    const pitch = (index % 2 === 0 ? 205 : 120) * (1.1 - (0.2 * syllable) / syllables + 0.08 * random());
    addSyllable(
      samples,
      sceneTimeMs / 1000 + syllable * SYLLABLE_SECONDS,
      pitch,
      VOWELS[Math.floor(random() * VOWELS.length)],
    );
  }
}

/** A track for each scene among a collection's files. */
export async function tracksOf(game, files) {
  const tracks = {};
  for (const name of Object.keys(files).flatMap((file) => /^(.*)\.cut$/.exec(file)?.[1] ?? [])) {
    const slots = [`${name}.cut`, `${name}.dat`].filter((slot) => slot in files);
    const scene = openScene(
      name,
      game,
      slots.map((slot) => ({ name: slot, slot, bytes: Buffer.from(files[slot]) })),
    );
    const [samples, random] = [
      new Float32Array(Math.round((sceneDurationMs(scene) * RATE) / 1000)),
      randomFrom(name),
    ];
    addSea(samples, random);
    for (const line of subtitlesOf(scene)) addLine(samples, line, random);
    tracks[`${name}.ogg`] = await encodeSound({ channelData: [samples], sampleRate: RATE }, 'ogg', -1);
  }
  return tracks;
}
