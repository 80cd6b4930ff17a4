import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { tagAt, uint16At } from '../binary/bytes.js';
import { Findings } from '../binary/findings.js';
import { Chunk, startsWithChunk } from './chunks.js';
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
const COMPRESSIONS = ['DXT1', 'DXT3', 'DXT5'] as const;

export function isTxd(head: Uint8Array): boolean {
  return startsWithChunk(head, 'dictionary');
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
  const layout = LAYOUTS[(flags >>> 8) & 15];
  const indexed = flags & 0x2000 ? 'PAL8' : flags & 0x4000 ? 'PAL4' : undefined;
  const format =
    COMPRESSIONS.find((known) => known === tag) ?? indexed ?? (/^DXT[24]/.test(tag) ? undefined : layout);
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
  let count = 0;
  for (const raster of Chunk.ofFile(bytes, 'TXD').child('dictionary').children('raster')) {
    if (++count > LIMITS.dictionaryTextures)
      throw new InputError(
        'TOO_LARGE',
        `It has more than the ${LIMITS.dictionaryTextures} textures that a dictionary may have.`,
      );
    try {
      textures.push(readTexture(raster.child('struct')));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.add('WARNING', 'TEXTURE_UNREADABLE', `Texture ${count} is left out. ${error.message}`);
    }
  }
  return { textures, diagnostics: findings.diagnostics() };
}
