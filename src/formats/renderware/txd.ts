import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { tagAt, uint16At, uint32At } from '../binary/bytes.js';
import { Findings } from '../binary/findings.js';
import { type Chunk, ChunkStream, opensWith } from './chunks.js';
import { storedSize, type PixelFormat, type Raster } from './pixels.js';

/** Its pixels stay as stored until `decodePixels` is asked for them. */
export interface TxdTexture extends Raster {
  name: string;
  /** 8 or 9, the version of Direct3D. */
  platform: number;
  levels: number;
  /** For U and V: 1 repeats, 2 mirrors and 3 clamps. */
  addressing: [number, number];
}

export interface Txd {
  textures: TxdTexture[];
  diagnostics: Diagnostic[];
}

export const NOT_A_TXD = 'It does not start with a RenderWare texture dictionary, as a TXD does.';

const LAYOUTS: Partial<Record<number, PixelFormat>> = {
  1: '1555',
  2: '565',
  3: '4444',
  4: 'GREY',
  5: '8888',
  6: '888',
  10: '555',
};
/** By Direct3D 9's number, the formats for which RenderWare has no layout. */
const DIRECT3D_ONLY: Partial<Record<number, PixelFormat>> = {
  20: 'R8G8B8',
  28: 'A8',
  30: '444',
  32: 'A8B8G8R8',
  33: 'X8B8G8R8',
  51: 'A8L8',
  52: 'A4L4',
};
/** The others, for a texture that gives no layout. */
const DIRECT3D: Partial<Record<number, PixelFormat>> = {
  21: '8888',
  22: '888',
  23: '565',
  24: '555',
  25: '1555',
  26: '4444',
  50: 'GREY',
};
const COMPRESSIONS = ['DXT1', 'DXT2', 'DXT3', 'DXT4', 'DXT5'] as const;

export function isTxd(head: Uint8Array): boolean {
  return opensWith(head, 'dictionary');
}

function readTexture(struct: Chunk): TxdTexture {
  const [platform, sampler] = [struct.uint32('a platform'), struct.uint32('a sampler')];
  if (platform !== 8 && platform !== 9)
    throw new InputError('TXD_UNSUPPORTED', 'It is for a console or a phone. Only those for PC can be read.');
  const name = struct.name(32, 'a name');
  struct.take(32, 'a mask');
  const flags = struct.uint32('a format');
  const header = struct.slice(12, 'a size');
  const [width, height, levels = 0] = [uint16At(header, 4), uint16At(header, 6), header[9]];
  if (Math.min(width, height) < 1 || Math.max(width, height) > LIMITS.textureSide)
    throw new InputError(
      'TOO_LARGE',
      `"${name}" is ${width} by ${height}; a side may be from 1 to ${LIMITS.textureSide}.`,
    );

  const tag = platform === 9 ? tagAt(header, 0) : `DXT${header[11]}`;
  const number = platform === 9 ? uint32At(header, 0) : 0;
  const layout = DIRECT3D_ONLY[number] ?? LAYOUTS[(flags >>> 8) & 15] ?? DIRECT3D[number];
  const indexed = flags & 0x2000 ? 'PAL8' : flags & 0x4000 ? 'PAL4' : undefined;
  const format = COMPRESSIONS.find((known) => known === tag) ?? indexed ?? layout;
  if (!format) throw new InputError('TXD_UNSUPPORTED', `"${name}" has a pixel format that we do not know.`);
  const palette = struct.slice(format === 'PAL8' ? 1024 : format === 'PAL4' ? 128 : 0, 'a palette');
  struct.take(4, 'the size of the pixels');
  const data = struct.slice(storedSize(format, width, height), `the pixels of "${name}"`);
  const isOpaque = layout === '888' || (layout === '565' && format === 'DXT1');
  const addressing: [number, number] = [(sampler >>> 8) & 15, (sampler >>> 12) & 15];
  return { name, platform, levels, addressing, format, width, height, isOpaque, palette, data };
}

/** A texture that cannot be read costs only itself. */
export function readTxd(bytes: Uint8Array): Txd {
  refuseOversize(bytes.length, LIMITS.modelBytes, 'a texture dictionary');
  if (!isTxd(bytes)) throw new InputError('UNKNOWN_FORMAT', NOT_A_TXD);
  const findings = new Findings();
  const textures: TxdTexture[] = [];
  const stream = new ChunkStream(bytes, 'TXD');
  const dictionary = stream.open('dictionary');
  const declared = uint16At(dictionary.slice(4, 'the number of textures'), 0);
  if (declared > LIMITS.dictionaryTextures)
    throw new InputError(
      'TOO_LARGE',
      `It has more than the ${LIMITS.dictionaryTextures} textures that a dictionary may have.`,
    );
  for (let count = 1; count <= declared; count++) {
    try {
      textures.push(readTexture(stream.open('raster')));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.add('WARNING', 'TEXTURE_UNREADABLE', `Texture ${count} is left out. ${error.message}`);
    }
  }
  return { textures, diagnostics: findings.diagnostics() };
}
