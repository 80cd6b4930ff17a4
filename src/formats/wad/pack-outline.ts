import { pack, unpack } from '../binary/pack.js';
import type { ClipOutline, WadOutline } from './outline.js';

// Catalogs hold this form, so it can only be added to. Values are rounded to a step, and stored as the change in
// their speed: smooth motion then leaves small numbers, which deflate well.

/** Half a millimetre; a thousandth of a degree of turn; a quarter of that of the lens's angle. */
const STEPS = { path: 2 ** -11, rotations: 2 ** -17, fovs: 2 ** -12 };

function squeeze(values: Float32Array, width: number, step: number): Uint8Array {
  const bytes = new Uint8Array(6 * values.length);
  let size = 0;
  for (let axis = 0; axis < width; axis++) {
    for (let at = axis, last = 0, speed = 0; at < values.length; at += width) {
      const change = Math.round((values[at] ?? 0) / step) - last - speed;
      last += speed += change;
      let rest = change < 0 ? -2 * change - 1 : 2 * change;
      for (; rest >= 128; rest = Math.floor(rest / 128)) bytes[size++] = 128 + (rest % 128);
      bytes[size++] = rest;
    }
  }
  return bytes.subarray(0, size);
}

function expand(bytes: Uint8Array, frameCount: number, width: number, step: number): Float32Array {
  const values = new Float32Array(frameCount * width);
  let next = 0;
  for (let axis = 0; axis < width; axis++) {
    for (let at = axis, last = 0, speed = 0; at < values.length; at += width) {
      let folded = 0;
      for (let scale = 1, byte = 128; byte >= 128; scale *= 128)
        folded += ((byte = bytes[next++] ?? 0) % 128) * scale;
      last += speed += folded % 2 ? -(folded + 1) / 2 : folded / 2;
      values[at] = last * step;
    }
  }
  return values;
}

interface PackedClip extends Omit<ClipOutline, 'path' | 'lens'> {
  path: Uint8Array | null;
  lens: { rotations: Uint8Array; fovs: Uint8Array; cuts: number[] } | null;
}

export function packOutline<Outline extends WadOutline>(outline: Outline): Uint8Array {
  const clips = outline.clips.map(({ path, lens, ...clip }): PackedClip => ({
    ...clip,
    path: path && squeeze(path, 3, STEPS.path),
    lens: lens && {
      ...lens,
      rotations: squeeze(lens.rotations, 4, STEPS.rotations),
      fovs: squeeze(lens.fovs, 1, STEPS.fovs),
    },
  }));
  return pack({ ...outline, clips });
}

export function unpackOutline(bytes: Uint8Array): WadOutline {
  const outline = unpack(bytes) as Omit<WadOutline, 'clips'> & { clips: PackedClip[] };
  const clips = outline.clips.map(({ path, lens, ...clip }): ClipOutline => ({
    ...clip,
    path: path && expand(path, clip.frameCount, 3, STEPS.path),
    lens: lens && {
      ...lens,
      rotations: expand(lens.rotations, clip.frameCount, 4, STEPS.rotations),
      fovs: expand(lens.fovs, clip.frameCount, 1, STEPS.fovs),
    },
  }));
  return { ...outline, clips };
}
