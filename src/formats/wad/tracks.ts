import { InputError } from '../../core/input-error.js';
import type { WadClip, WadTrack } from './read.js';
import { damagedWad, type Resource } from './resource.js';

/** One component of one frame, counted from the start of its chunk. */
type Reader = (frame: number, axis: number) => number;

interface Encoding {
  width: number;
  open(resource: Resource, at: number, frames: number): Reader;
}

/** Components of a vector, a quaternion, a float and an integer. */
const WIDTHS = [3, 4, 1, 1];

function requireFrames(count: number, frames: number): void {
  if (count < frames) throw damagedWad(`a channel has ${count} values for ${frames} frames`);
}

const listOf = (width: number, itemSize: number, type: 'float' | 'uint32' = 'float'): Encoding => ({
  width,
  open(resource, at, frames) {
    const { start, count } = resource.array(at + 8, itemSize);
    requireFrames(count, frames);
    return (frame, axis) => resource[type](start + frame * itemSize + 4 * axis);
  },
});

const inline = (type: 'float' | 'uint32'): Encoding => ({
  width: 1,
  open: (resource, at) => () => resource[type](at + 8),
});

const constant = (width: number): Encoding => ({
  width,
  open: (resource, at) => (_, axis) => resource.float(resource.pointer(at + 8) + 4 * axis),
});

function openQuantised(resource: Resource, at: number, frames: number): Reader {
  const [start, width] = [resource.pointer(at + 8), resource.uint32(at + 0xc)];
  if (width < 1 || width > 32) throw damagedWad(`a channel has values of ${width} bits`);
  requireFrames(resource.uint32(at + 0x10), frames);
  const [scale, base] = [resource.float(at + 0x14), resource.float(at + 0x18)];
  return (frame) => base + scale * resource.bits(start, frame * width, width);
}

function openRuns(resource: Resource, at: number, frames: number): Reader {
  const { start, count } = resource.array(at + 8, 4);
  const [stream, shift] = [resource.pointer(at + 0x10), resource.uint8(at + 0x18)];
  if (shift > 30) throw damagedWad(`a channel has runs of ${shift} bits`);
  const values = new Uint32Array(frames);
  let filled = 0;
  for (let run = 0, bit = 0; run < Math.min(count, frames) && filled < frames; run++) {
    let quotient = 0;
    while (quotient <= frames && resource.bits(stream, bit++, 1) === 0) quotient++;
    const length = quotient * 2 ** shift + resource.bits(stream, bit, shift + 1);
    bit += shift + 1;
    values.fill(resource.uint32(start + 4 * run), filled, (filled += length));
  }
  requireFrames(filled, frames);
  return (frame) => values[frame] ?? 0;
}

const ENCODINGS: Partial<Record<number, Encoding>> = {
  1: listOf(1, 4),
  2: listOf(3, 16),
  3: listOf(4, 16),
  4: inline('float'),
  6: { width: 1, open: openQuantised },
  7: listOf(1, 4, 'uint32'),
  9: constant(4),
  11: inline('uint32'),
  12: { width: 1, open: openRuns },
  13: constant(3),
};

/** For each chunk of a track, where its channels lie and how they are encoded. */
export function channelsOf(resource: Resource, track: WadTrack): { at: number; code: number }[][] {
  return resource.pointers(track.at + 8).map((chunk) =>
    Array.from({ length: Math.min(4, resource.uint32(chunk + 0x14)) }, (_, index) => {
      const at = resource.pointer(chunk + 4 + 4 * index);
      return { at, code: resource.uint8(at + 5) };
    }),
  );
}

const unsupported = (what: string): InputError =>
  new InputError('WAD_UNSUPPORTED', `A track has ${what}, which we cannot read.`);

/** Every component of every frame, as stored. A frame that two chunks share is taken from the later. */
export function decodeTrack(
  resource: Resource,
  { frameCount, stride }: WadClip,
  track: WadTrack,
): Float64Array {
  const width = WIDTHS[track.type];
  if (!width) throw unsupported(`values of type ${track.type}`);
  const chunkCount = frameCount > 1 ? Math.ceil((frameCount - 1) / stride) : 1;
  if (frameCount === 0 || resource.array(track.at + 8, 4).count !== chunkCount)
    throw damagedWad("a track's chunks do not match its clip's frames");
  const values = new Float64Array(frameCount * width);
  channelsOf(resource, track).forEach((channels, chunk) => {
    const first = chunk * stride;
    const frames = Math.min(stride + 1, frameCount - first);
    let component = 0;
    for (const { at, code } of channels) {
      const encoding = ENCODINGS[code];
      if (!encoding) throw unsupported(`the encoding ${code}`);
      const read = encoding.open(resource, at, frames);
      for (let axis = 0; axis < encoding.width; axis++, component++)
        for (let frame = 0; frame < frames; frame++)
          values[(first + frame) * width + component] = read(frame, axis);
    }
    if (component !== width) throw unsupported(`${component} components in place of ${width}`);
  });
  return values;
}
