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
  'UV animations': 0x2b,
  skin: 0x116,
  hierarchy: 0x11e,
  'bin mesh': 0x50e,
  name: 0x253f2fe,
} as const;
type ChunkName = keyof typeof CHUNK;

const HEADER_SIZE = 12;

function versionOf(stamp: number): number {
  return stamp >>> 16 === 0 ? stamp << 8 : (((stamp >>> 14) & 0x3ff00) + 0x30000) | ((stamp >>> 16) & 0x3f);
}

/** Whether the bytes open with one of these chunks, as RenderWare 3 writes it. */
export function startsWithChunk(bytes: Uint8Array, ...names: ChunkName[]): boolean {
  return (
    bytes.length >= HEADER_SIZE &&
    names.some((name) => CHUNK[name] === uint32At(bytes, 0)) &&
    versionOf(uint32At(bytes, 8)) >>> 16 === 3
  );
}

/** A piece of a RenderWare file. Its fields are read in order, and never past its end. */
export class Chunk extends Cursor {
  private constructor(
    file: Uint8Array,
    private readonly code: string,
    private readonly start: number,
    end: number,
    readonly type = 0,
    readonly version = 0,
  ) {
    super(file.subarray(0, end), code, start);
  }

  static ofFile(bytes: Uint8Array, code: 'DFF' | 'TXD'): Chunk {
    return new Chunk(bytes, code, 0, bytes.length);
  }

  get size(): number {
    return this.bytes.length - this.start;
  }

  override take(size: number, what: string): number {
    if (size > this.bytes.length - this.offset)
      throw this.damaged(this.offset, `its chunk has no room for ${what}`);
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

  *children(name: ChunkName): Generator<Chunk, undefined> {
    const { bytes, code } = this;
    for (let at = this.start; at + HEADER_SIZE <= bytes.length;) {
      const [type, end] = [uint32At(bytes, at), at + HEADER_SIZE + uint32At(bytes, at + 4)];
      if (end > bytes.length) {
        // What follows a whole file is padding, or stale data.
        if (this.start === 0 && type !== CHUNK[name]) return;
        if (this.start > 0) throw this.damaged(at, 'a chunk claims more bytes than the one around it has');
        const message = `The file ends at byte ${bytes.length}, but its ${name} claims to reach byte ${end}. It is cut short, or was locked against editing.`;
        throw new InputError(`${code}_TRUNCATED`, message);
      }
      if (type === CHUNK[name])
        yield new Chunk(bytes, code, at + HEADER_SIZE, end, type, versionOf(uint32At(bytes, at + 8)));
      at = end;
    }
  }

  find(name: ChunkName): Chunk | undefined {
    return this.children(name).next().value;
  }

  child(name: ChunkName): Chunk {
    const found = this.find(name);
    if (!found) throw this.damaged(this.start, `a ${name} should be here`);
    return found;
  }

  text(): string {
    return this.name(this.size, 'a name');
  }
}
