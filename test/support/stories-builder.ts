export const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
const padded = (text, size) => Buffer.from(text.padEnd(size, '\0'));

/** With stale bytes after its true length, as in an archive. */
export function withHeader(tag, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([
    padded(tag, 8),
    words(32 + body.length),
    Buffer.alloc(20),
    body,
    Buffer.from('stale'),
  ]);
}

export function cam(seconds) {
  const track = (width) => floats(2, 0, ...Array(width).fill(1), seconds, ...Array(width).fill(1));
  return withHeader('MAC', words(48, 84, 120, 204), track(3), track(3), track(9), track(9));
}

export function anim(animations) {
  const first = 32 + 4 * (animations.length + 1);
  return withHeader(
    'mina',
    words(...animations.map((_, index) => first + 36 * index), 0),
    ...animations.flatMap(({ name, durationMs }) => [
      words(32),
      padded(name, 24),
      words(1),
      floats(durationMs / 1000),
    ]),
  );
}
