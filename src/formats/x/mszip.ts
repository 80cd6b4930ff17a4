// mszip = u32 size of the whole file once inflated, then blocks
// block = u16 inflated size, u16 stored size (counting "CK"), "CK", raw DEFLATE data

import { InputError } from '../../core/input-error.js';
import { latin1Bytes, latin1Text, uint16, uint16At, uint32, uint32At } from '../binary/bytes.js';
import { refuseOversizeX } from './limits.js';

const BLOCK_BYTES = 32_768;
const SIGNATURE = 'CK';
const BEST_DEFLATE_RATIO = 1032;
/** Eight times what the largest file needs. Each block costs a zlib stream, however little it holds. */
const MAX_BLOCKS = 65_536;

/** Raw DEFLATE, which the caller brings: a browser has none that takes a dictionary. */
export interface Zlib {
  /** Throws if the data is damaged, or would give more than `maxBytes`. */
  inflate(deflated: Uint8Array, dictionary: Uint8Array, maxBytes: number): Uint8Array;
  deflate(plain: Uint8Array): Uint8Array;
}

interface Block {
  size: number;
  deflated: Uint8Array;
}

/** `headerBytes` is what the declared size counts besides the body. */
export function inflateMszip(stored: Uint8Array, headerBytes: number, zlib: Zlib): Uint8Array {
  if (stored.length < 4) throw damaged('it ends before its size');
  const declaredSize = uint32At(stored, 0);
  refuseOversizeX(declaredSize);
  const blocks = listBlocks(stored, declaredSize - headerBytes);
  const body = new Uint8Array(blocks.reduce((total, { size }) => total + size, 0));

  let filled = 0;
  for (const [index, block] of blocks.entries()) {
    // A block is a finished stream, but may refer back into the output of those before it.
    const inflated = inflateBlock(block, body.subarray(Math.max(0, filled - BLOCK_BYTES), filled), zlib);
    if (inflated?.length !== block.size)
      throw damaged(`block ${index + 1} does not inflate to its stated size`);
    body.set(inflated, filled);
    filled += inflated.length;
  }
  return body;
}

/** Each block stands alone, which every reader of the format accepts. */
export function deflateMszip(body: Uint8Array, headerBytes: number, zlib: Zlib): Uint8Array[] {
  const pieces = [uint32(headerBytes + body.length)];
  for (let start = 0; start < body.length; start += BLOCK_BYTES) {
    const plain = body.subarray(start, start + BLOCK_BYTES);
    const deflated = zlib.deflate(plain);
    pieces.push(
      uint16(plain.length),
      uint16(SIGNATURE.length + deflated.length),
      latin1Bytes(SIGNATURE),
      deflated,
    );
  }
  return pieces;
}

/** Checks that the blocks can fill the body before any memory is spent on it. */
function listBlocks(stored: Uint8Array, bodyBytes: number): Block[] {
  const blocks: Block[] = [];
  for (let at = 4, total = 0; total < bodyBytes;) {
    if (blocks.length === MAX_BLOCKS)
      throw damaged(`it has more than ${MAX_BLOCKS.toLocaleString('en')} blocks`);
    if (at + 6 > stored.length) throw damaged('it ends before its stated size is reached');
    const size = uint16At(stored, at);
    const end = at + 4 + uint16At(stored, at + 2);
    if (end > stored.length) throw damaged(`it ends inside block ${blocks.length + 1}`);
    const deflated = stored.subarray(at + 6, end);
    const isSigned = latin1Text(stored, at + 4, at + 6) === SIGNATURE;
    if (!isSigned || size === 0 || size > deflated.length * BEST_DEFLATE_RATIO) {
      throw damaged(`block ${blocks.length + 1} has a bad header`);
    }
    blocks.push({ size, deflated });
    total += size;
    at = end;
  }
  return blocks;
}

function inflateBlock({ size, deflated }: Block, history: Uint8Array, zlib: Zlib): Uint8Array | null {
  try {
    return zlib.inflate(deflated, history, size);
  } catch {
    return null;
  }
}

function damaged(reason: string): InputError {
  return new InputError('X_BAD_COMPRESSION', `The compressed data is damaged: ${reason}.`);
}
