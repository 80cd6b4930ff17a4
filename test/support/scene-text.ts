// Writes scene files straight from the format references. It shares no code with src, so each checks the other.

export const crlf = (lines) => lines.map((line) => `${line}\r\n`).join('');
export const bytesOf = (text) => (typeof text === 'string' ? Buffer.from(text, 'latin1') : Buffer.from(text));
export const linesOf = (text) => bytesOf(text).toString('latin1').split(/\r?\n/);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A San Andreas .cut, from rows by section name. */
export const classicCut = (sections) =>
  crlf(Object.entries(sections).flatMap(([name, rows]) => [name, ...rows, 'end']));

/** A key is [seconds, value, in, out]. The control points default to the value. */
function keyRow([seconds, value, inControl = value, outControl = value]) {
  const numbers = [value, inControl, outControl].flat().map((number) => `${number.toFixed(6)},`);
  return `${seconds.toFixed(6)}f,${numbers.join('')}`;
}

/** A camera file. Tracks left out hold still for `seconds`. */
export function cameraFile({ seconds = 10, ...tracks } = {}) {
  const still = { fov: 60, roll: 0, position: [0, -5, 1], target: [0, 0, 1] };
  const blocks = Object.entries(still).flatMap(([track, value]) => {
    const keys = tracks[track] ?? [0, seconds].map((time) => [time, value]);
    return [`${keys.length},`, ...keys.map(keyRow), ';'];
  });
  return crlf([...blocks, ';']);
}

const blocks = (rowsByTag) =>
  Object.entries(rowsByTag).flatMap(([tag, rows]) => (rows ? [`[${tag}]`, ...rows, `[/${tag}]`] : []));

/** A GTA IV part, from rows by tag. Each section plays 300 frames unless it says otherwise; null drops a tag. */
export function gta4Part({ sections = [{}], firstFrame = 0, ...own } = {}) {
  const frames = [firstFrame];
  sections.forEach(({ frames: played = 300 }, index) =>
    frames.push(frames[index] + played + (index ? 1 : 0)),
  );
  return crlf([
    ...blocks({ CUTSCENE_HEADER: [frames.join('\t')], ...own }),
    ...sections.flatMap(({ frames: played = 300, ...rows }, index) => [
      '[SECTION_START]',
      ...blocks({
        MODELS: [`0 niko niko_${index}`, `1 roman roman_${index}`, `2 taxi taxi_${index}`],
        OFFSET: ['100.000000 200.000000 10.000000'],
        DURATION: [((played * 1000) / 30).toFixed(6)],
        ANIM: [`take_${index}`],
        ANIMRANGE: [`range on ${frames[0]}.000000 ${frames.at(-1)}.000000`],
        ...rows,
      }),
      '[SECTION_END]',
    ]),
  ]);
}

/** The lines that only one of two texts has, counting repeats. */
export function lineChanges(before, after) {
  const removed = linesOf(before);
  const added = linesOf(after).filter((line) => {
    const index = removed.indexOf(line);
    if (index >= 0) removed.splice(index, 1);
    return index < 0;
  });
  return { removed, added };
}
