import { latin1Bytes, roundUp, viewOf } from '../binary/bytes.js';

const HEADER_BYTES = 12;
const CHUNK_HEAD_BYTES = 8;
const SPACE = 0x20;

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
