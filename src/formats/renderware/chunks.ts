import { InputError } from '../../core/input-error.js';
import { float32At, uint32At } from '../binary/bytes.js';
import { Cursor } from '../binary/cursor.js';

export const CHUNK = {
  struct: 0x01,
  string: 0x02,
  extension: 0x03,
  texture: 0x06,
  material: 0x07,
  'material list': 0x08,
  'frame list': 0x0e,
  geometry: 0x0f,
  clump: 0x10,
  atomic: 0x14,
  raster: 0x15,
  dictionary: 0x16,
  'geometry list': 0x1a,
  skin: 0x116,
  hierarchy: 0x11e,
  'bin mesh': 0x50e,
  'night colours': 0x253f2f9,
  name: 0x253f2fe,
} as const;
type ChunkName = keyof typeof CHUNK;

const HEADER_SIZE = 12;

/** These hold only other chunks. The game never reads their sizes, so exporters and locks get away with false ones. */
const CONTAINERS = new Set<number>(
  (
    [
      'texture',
      'material',
      'material list',
      'frame list',
      'geometry',
      'clump',
      'atomic',
      'raster',
      'dictionary',
      'geometry list',
    ] as const
  ).map((name) => CHUNK[name]),
);
const KNOWN = new Set<number>([...CONTAINERS, CHUNK.struct, CHUNK.string, CHUNK.extension]);

function versionOf(stamp: number): number {
  return stamp >>> 16 === 0 ? stamp << 8 : (((stamp >>> 14) & 0x3ff00) + 0x30000) | ((stamp >>> 16) & 0x3f);
}

const versionAt = (bytes: Uint8Array, at: number): number => versionOf(uint32At(bytes, at + 8));
const endAt = (bytes: Uint8Array, at: number): number => at + HEADER_SIZE + uint32At(bytes, at + 4);
const hasHeaderAt = (bytes: Uint8Array, at: number): boolean => at + HEADER_SIZE <= bytes.length;
const isRenderWare3 = (bytes: Uint8Array, at: number): boolean => versionAt(bytes, at) >>> 16 === 3;

/** Whether the first chunk that we know is this one. `head` may end inside one that comes before it. */
export function opensWith(head: Uint8Array, name: ChunkName): boolean {
  let mayFollow = false;
  for (let at = 0; hasHeaderAt(head, at); at = endAt(head, at)) {
    mayFollow = isRenderWare3(head, at);
    if (KNOWN.has(uint32At(head, at))) return mayFollow && uint32At(head, at) === CHUNK[name];
    mayFollow &&= endAt(head, at) > head.length;
  }
  return mayFollow;
}

/** A piece of a RenderWare file that holds data. Its fields are read in order, and never past its end. */
export class Chunk extends Cursor {
  readonly version: number;
  private readonly start: number;

  constructor(
    private readonly file: Uint8Array,
    private readonly code: 'DFF' | 'TXD',
    header: number,
    readonly end = endAt(file, header),
  ) {
    super(file.subarray(0, end), code, header + HEADER_SIZE);
    this.start = this.offset;
    this.version = versionAt(file, header);
  }

  override take(size: number, what: string): number {
    if (size > this.end - this.offset) throw this.damaged(this.offset, `its chunk has no room for ${what}`);
    return super.take(size, what);
  }

  /** Numbers that are not finite become 0. */
  floats(count: number, what: string): Float32Array {
    const start = this.take(4 * count, what);
    const values = new Float32Array(count);
    for (let index = 0; index < count; index++) {
      const value = float32At(this.bytes, start + 4 * index);
      if (Number.isFinite(value)) values[index] = value;
    }
    return values;
  }

  slice(size: number, what: string): Uint8Array {
    return this.bytes.subarray(this.take(size, what), this.offset);
  }

  /** One of the chunks in an extension. */
  find(name: ChunkName): Chunk | undefined {
    const { bytes } = this;
    for (let at = this.start; hasHeaderAt(bytes, at); at = endAt(bytes, at))
      if (uint32At(bytes, at) === CHUNK[name])
        return new Chunk(this.file, this.code, at, Math.min(endAt(bytes, at), this.end));
  }

  text(): string {
    return this.name(this.bytes.length - this.start, 'a name');
  }
}

/** Reads a file as the game does: from start to end, seeking each chunk in turn, and going by counts. */
export class ChunkStream {
  private at = 0;
  private struct: Chunk | undefined;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly code: 'DFF' | 'TXD',
  ) {}

  /** Moves to the next chunk that we know, and gives its type. */
  private peek(): number | undefined {
    const { bytes, struct } = this;
    // The game goes on from where a struct's fields end, whatever size it claims.
    if (struct && hasHeaderAt(bytes, struct.offset) && KNOWN.has(uint32At(bytes, struct.offset)))
      if (versionAt(bytes, struct.offset) === struct.version) this.at = struct.offset;
    this.struct = undefined;
    for (; hasHeaderAt(bytes, this.at); this.at = endAt(bytes, this.at))
      if (KNOWN.has(uint32At(bytes, this.at))) return uint32At(bytes, this.at);
  }

  private step(): void {
    const { bytes, at } = this;
    this.at = CONTAINERS.has(uint32At(bytes, at)) ? at + HEADER_SIZE : endAt(bytes, at);
  }

  /** The chunk that comes next, if it is of this kind. */
  next(name: ChunkName): Chunk | undefined {
    if (this.peek() !== CHUNK[name]) return undefined;
    const chunk = new Chunk(this.bytes, this.code, this.at);
    this.step();
    if (name === 'struct') this.struct = chunk;
    return chunk;
  }

  /** The first chunk of this kind from here on, if there is one. */
  seek(name: ChunkName): Chunk | undefined {
    for (let type = this.peek(); type !== undefined && type !== CHUNK[name]; type = this.peek()) this.step();
    return this.next(name);
  }

  require(name: ChunkName): Chunk {
    const chunk = this.seek(name);
    if (chunk) return chunk;
    const message = `The file ends at byte ${this.bytes.length}, before a ${name} that it should have. It is cut short, or damaged.`;
    throw new InputError(`${this.code}_TRUNCATED`, message);
  }

  /** Enters the next container of this kind, and gives the struct that holds its own data. */
  open(name: ChunkName): Chunk {
    this.require(name);
    return this.require('struct');
  }
}
