// Writes the .wad files of the demo, the tests and the benchmark. It shares no code with the reader, and makes no
// attempt at the memory layout that the game demands.
import { deflateSync } from 'node:zlib';
import { floats, words } from './renderware.mjs';

const POINTER_BASE = 0x50000000;
const HEADER_SIZE = 32;
const TYPES = { 3: 0, 4: 1, 1: 2 };

class Heap {
  parts = [Buffer.alloc(HEADER_SIZE)];
  size = HEADER_SIZE;

  /** Gives the pointer to what it stores. */
  add(...parts) {
    const bytes = Buffer.concat(parts);
    const at = this.size;
    this.size += Math.ceil(bytes.length / 16) * 16;
    this.parts.push(Buffer.concat([bytes], this.size - at));
    return POINTER_BASE + at;
  }

  array(bytes, count) {
    return words(this.add(bytes), count * 0x10001);
  }

  pointers(list) {
    return this.array(words(list), list.length);
  }

  channel(code, ...fields) {
    return this.add(words(0x695374, code << 8), ...fields);
  }
}

function quantised(heap, values, width) {
  const base = Math.fround(Math.min(...values));
  const scale = Math.fround((Math.max(...values) - base) / (2 ** width - 1));
  const bits = Buffer.alloc(Math.ceil((values.length * width) / 8));
  values.forEach((value, index) => {
    const level = Math.min(2 ** width - 1, Math.max(0, Math.round((value - base) / scale)));
    for (let bit = 0, at = index * width; bit < width; bit++, at++)
      bits[at >> 3] |= ((level >>> bit) & 1) << (at & 7);
  });
  return heap.channel(6, words(heap.add(bits), width, values.length), floats([scale, base]));
}

function chunkOf(heap, head, frames, bits) {
  const components = frames[0].map((_, axis) => frames.map((frame) => frame[axis]));
  const isConstant = (values) => values.every((value) => value === values[0]);
  const channels =
    components.length > 1 && components.every(isConstant)
      ? [heap.channel(components.length === 3 ? 13 : 9, words(heap.add(floats(frames[0]))))]
      : components.map((values) => {
          if (isConstant(values)) return heap.channel(4, floats([values[0]]));
          return bits
            ? quantised(heap, values, bits)
            : heap.channel(1, heap.array(floats(values), values.length));
        });
  return heap.add(
    words(head | (channels.length > 1 ? 0x1000 : 0)),
    Buffer.concat([words(channels)], 16),
    words(channels.length),
  );
}

function trackOf(heap, { kind, id = 0, frames, bits }, stride) {
  const head = kind | (TYPES[frames[0].length] << 8) | (id << 16);
  const chunks = Array.from({ length: Math.max(1, Math.ceil((frames.length - 1) / stride)) }, (_, index) =>
    chunkOf(heap, head, frames.slice(index * stride, (index + 1) * stride + 1), bits),
  );
  return heap.add(words(head, stride), heap.pointers(chunks));
}

/**
 * A clip is { name, stride?, tracks }, and a track { kind, id?, frames, bits? }, with a list of components for each
 * frame. With `bits` its channels are quantised, as in the game's own files.
 */
export function inflatedWad(clips) {
  const heap = new Heap();
  const pointers = clips.map(({ name, stride = 127, tracks }) => {
    const frameCount = tracks[0].frames.length;
    const list = heap.pointers(tracks.map((track) => trackOf(heap, track, stride)));
    const text = heap.add(Buffer.from(`pack:/${name.toLowerCase()}.anim\0`));
    return heap.add(
      words(0, 0, frameCount | (stride << 16)),
      floats([(frameCount - 1) / 30]),
      words(0, 0, 0, text),
      list,
    );
  });
  Buffer.concat([heap.pointers(clips.map((_, index) => index)), heap.pointers(pointers)]).copy(
    heap.parts[0],
    0x10,
  );
  return Buffer.concat(heap.parts);
}

export function wadAround(inflated) {
  let shift = 0;
  while (inflated.length > 0x7ff * 2 ** (8 + shift)) shift++;
  const pages = Math.ceil(inflated.length / 2 ** (8 + shift));
  const stream = deflateSync(Buffer.concat([inflated], pages * 2 ** (8 + shift)));
  return Buffer.concat([Buffer.from('RSC\x05'), words(1, 0xc0000000 | (shift << 11) | pages), stream]);
}

export const writeWad = (clips) => wadAround(inflatedWad(clips));

/** A view is { position, rotation, fov }. `cuts` are the first frames of new shots. */
export function cameraClip(name, views, cuts = [], bits) {
  const tracks = [
    { kind: 7, bits, frames: views.map(({ position }) => position) },
    { kind: 8, bits, frames: views.map(({ rotation }) => rotation) },
    { kind: 136, bits, frames: views.map(({ fov }) => [fov]) },
    { kind: 144, frames: views.map((_, frame) => [cuts.includes(frame + 1) ? 1 : -1]) },
  ];
  return { name, tracks };
}
