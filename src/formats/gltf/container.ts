import { InputError } from '../../core/input-error.js';
import { latin1Bytes, roundUp, tagAt, uint32At, viewOf } from '../binary/bytes.js';

const HEADER_BYTES = 12;
const CHUNK_HEAD_BYTES = 8;
const SPACE = 0x20;

export const isGlb = (bytes: Uint8Array): boolean => tagAt(bytes, 0) === 'glTF';

/** glb = "glTF" version length (length "JSON" text) (length "BIN\0" data)?. Each of `pieces` is padded to four bytes. */
export function packGlb(json: object, pieces: readonly Uint8Array[]): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const [textBytes, dataBytes] = [
    roundUp(text.length, 4),
    pieces.reduce((sum, { length }) => sum + roundUp(length, 4), 0),
  ];
  const dataAt = HEADER_BYTES + CHUNK_HEAD_BYTES + textBytes;
  const bytes = new Uint8Array(dataAt + (dataBytes > 0 ? CHUNK_HEAD_BYTES + dataBytes : 0));
  const view = viewOf(bytes);
  const startChunk = (at: number, tag: string, length: number): number => {
    view.setUint32(at, length, true);
    bytes.set(latin1Bytes(tag), at + 4);
    return at + CHUNK_HEAD_BYTES;
  };
  bytes.set(latin1Bytes('glTF'));
  view.setUint32(4, 2, true);
  view.setUint32(8, bytes.length, true);
  const textAt = startChunk(HEADER_BYTES, 'JSON', textBytes);
  bytes.fill(SPACE, textAt, dataAt).set(text, textAt);
  let at = dataBytes > 0 ? startChunk(dataAt, 'BIN\0', dataBytes) : dataAt;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += roundUp(piece.length, 4);
  }
  return bytes;
}

export function unpackGlb(bytes: Uint8Array): { text: Uint8Array; data: Uint8Array | undefined } {
  const chunkAt = (at: number, tag: string): Uint8Array | undefined => {
    const end = at + CHUNK_HEAD_BYTES + uint32At(bytes, at);
    return tagAt(bytes, at + 4) === tag && end <= bytes.length
      ? bytes.subarray(at + CHUNK_HEAD_BYTES, end)
      : undefined;
  };
  const text = chunkAt(HEADER_BYTES, 'JSON');
  if (!text || uint32At(bytes, 8) > bytes.length)
    throw damagedGltf('it is cut short, or is not of version 2');
  return { text, data: chunkAt(HEADER_BYTES + CHUNK_HEAD_BYTES + text.length, 'BIN\0') };
}

export function damagedGltf(fault: string): InputError {
  return new InputError(
    'GLTF_DAMAGED',
    `This glTF file cannot be read: ${fault}. Export it from Blender again, as glTF Binary (.glb).`,
  );
}
