// Builds IFP and ANM files straight from the published layouts. It shares no code with src, so each checks the other.

export interface BuiltKey {
  seconds: number;
  /** x, y, z, w as the game uses them. Defaults to no rotation. */
  rotation?: number[];
  /** The first key of a track decides whether it has positions and scales. */
  position?: number[];
  scale?: number[];
}

export interface BuiltTrack {
  bone: string;
  boneId?: number;
  keys: BuiltKey[];
}

export interface BuiltIfp {
  /** Defaults to ANPK. ANP2 gets float keys and ANP3 16-bit keys. */
  format?: 'ANPK' | 'ANP2' | 'ANP3';
  name: string;
  animations: { name: string; tracks: BuiltTrack[] }[];
  /** Of ANPK's ANIM chunks: 44 has a bone id, 40 has none, and 48 is GTA III's. */
  animSize?: 40 | 44 | 48;
}

const join = (...parts: Buffer[]) => Buffer.concat(parts);
const words = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const floats = (values: number[]) => Buffer.from(Float32Array.from(values).buffer);
const shorts = (values: number[]) => Buffer.from(Int16Array.from(values, Math.round).buffer);
const text = (name: string, width = name.length + 1) => Buffer.from(name.padEnd(width, '\0'), 'latin1');
const rotationOf = (key: BuiltKey) => key.rotation ?? [0, 0, 0, 1];

function tagged(tag: string, payload: Buffer) {
  return join(Buffer.from(tag), words(payload.length), payload, Buffer.alloc(-payload.length & 3));
}

/** An animation of one root track that moves `distance` along x. */
export function simpleAnimation(name: string, seconds = 1, distance = 1) {
  const keys = [
    { seconds: 0, position: [0, 0, 0] },
    { seconds, position: [distance, 0, 0] },
  ];
  return { name, tracks: [{ bone: 'Root', boneId: 0, keys }] };
}

export function buildIfp({ format = 'ANPK', name, animations, animSize = 44 }: BuiltIfp) {
  if (format === 'ANPK') {
    const chunks = animations.flatMap(({ name, tracks }) => [
      tagged('NAME', text(name)),
      tagged(
        'DGAN',
        join(tagged('INFO', words(tracks.length, 0)), ...tracks.map((track) => anpkTrack(track, animSize))),
      ),
    ]);
    return tagged('ANPK', join(tagged('INFO', join(words(animations.length), text(name))), ...chunks));
  }
  const bodies = animations.map(({ name, tracks }) => {
    const body = join(...tracks.map((track) => numberedTrack(track, format === 'ANP3')));
    const extra = format === 'ANP3' ? [body.length - 36 * tracks.length, 1] : [];
    return join(text(name, 24), words(tracks.length, ...extra), body);
  });
  const rest = join(text(name, 24), words(animations.length), ...bodies);
  return join(Buffer.from(format), words(rest.length), rest);
}

function anpkTrack({ bone, boneId = -1, keys }: BuiltTrack, animSize: 40 | 44 | 48) {
  const tail = { 40: [], 44: [boneId], 48: [7, 9] }[animSize];
  const header = tagged(
    'ANIM',
    join(text(bone, 28), words(keys.length, 0, Math.max(0, keys.length - 1), ...tail)),
  );
  const [first] = keys;
  if (!first) return tagged('CPAN', header);
  const values = keys.flatMap((key) => [
    ...rotationOf(key).map((value, index) => (index < 3 ? -value : value)),
    ...(key.position ?? []),
    ...(key.scale ?? []),
    key.seconds,
  ]);
  const tag = `KR${first.position ? 'T' : '0'}${first.scale ? 'S' : '0'}`;
  return tagged('CPAN', join(header, tagged(tag, floats(values))));
}

function numberedTrack({ bone, boneId = -1, keys }: BuiltTrack, is16Bit: boolean) {
  const type = (is16Bit ? 3 : 1) + (keys[0]?.position ? 1 : 0);
  const [rotationSteps, timeSteps, positionSteps] = is16Bit
    ? ([4096, 60, 1024] as const)
    : ([1, 1, 1] as const);
  const values = keys.flatMap((key) => [
    ...rotationOf(key).map((value) => value * rotationSteps),
    key.seconds * timeSteps,
    ...(key.position ?? []).map((value) => value * positionSteps),
  ]);
  return join(text(bone, 24), words(type, keys.length, boneId), is16Bit ? shorts(values) : floats(values));
}

/** A GTA III facial animation whose keys are evenly spread and hold no motion. */
export function buildAnm({ seconds, keyCount }: { seconds: number; keyCount: number }) {
  const keys = Array.from({ length: keyCount }, (_, index) =>
    join(
      floats([(seconds * index) / Math.max(1, keyCount - 1), 0, 0, 0, 1, 0, 0, 0]),
      words(36 * Math.max(0, index - 1)),
    ),
  );
  const body = join(words(0x100, 1, keyCount, 0), floats([seconds]), ...keys);
  return join(words(0x1b, body.length, 0x310), body);
}
