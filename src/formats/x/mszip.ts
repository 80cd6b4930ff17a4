// mszip = u32 size of the whole file once inflated, then blocks
// block = u16 inflated size, u16 stored size (counting "CK"), "CK", raw DEFLATE data

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { InputError } from '../../core/input-error.js';
import { refuseOversizeX } from './limits.js';

const BLOCK_BYTES = 32_768;
const SIGNATURE = 'CK';
const BEST_DEFLATE_RATIO = 1032;
/** Eight times what the largest file needs. Each block costs a zlib stream, however little it holds. */
const MAX_BLOCKS = 65_536;

interface Block {
  size: number;
  deflated: Buffer;
}

/** `headerBytes` is what the declared size counts besides the body. */
export function inflateMszip(stored: Buffer, headerBytes: number): Buffer {
  if (stored.length < 4) throw damaged('it ends before its size');
  const declaredSize = stored.readUInt32LE(0);
  refuseOversizeX(declaredSize);
  const blocks = listBlocks(stored, declaredSize - headerBytes);
  const body = Buffer.alloc(blocks.reduce((total, { size }) => total + size, 0));

  let filled = 0;
  for (const [index, block] of blocks.entries()) {
    // A block is a finished stream, but may refer back into the output of those before it.
    const inflated = inflateBlock(block, body.subarray(Math.max(0, filled - BLOCK_BYTES), filled));
    if (inflated?.length !== block.size)
      throw damaged(`block ${index + 1} does not inflate to its stated size`);
    filled += inflated.copy(body, filled);
  }
  return body;
}

/** Each block stands alone, which every reader of the format accepts. */
export function deflateMszip(body: Buffer, headerBytes: number): Buffer[] {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(headerBytes + body.length);
  const pieces: Buffer[] = [size];
  for (let start = 0; start < body.length; start += BLOCK_BYTES) {
    const plain = body.subarray(start, start + BLOCK_BYTES);
    const deflated = deflateRawSync(plain);
    const head = Buffer.alloc(4 + SIGNATURE.length);
    head.writeUInt16LE(plain.length, 0);
    head.writeUInt16LE(SIGNATURE.length + deflated.length, 2);
    head.write(SIGNATURE, 4);
    pieces.push(head, deflated);
  }
  return pieces;
}

/** Checks that the blocks can fill the body before any memory is spent on it. */
function listBlocks(stored: Buffer, bodyBytes: number): Block[] {
  const blocks: Block[] = [];
  for (let at = 4, total = 0; total < bodyBytes;) {
    if (blocks.length === MAX_BLOCKS)
      throw damaged(`it has more than ${MAX_BLOCKS.toLocaleString('en')} blocks`);
    if (at + 6 > stored.length) throw damaged('it ends before its stated size is reached');
    const size = stored.readUInt16LE(at);
    const end = at + 4 + stored.readUInt16LE(at + 2);
    if (end > stored.length) throw damaged(`it ends inside block ${blocks.length + 1}`);
    const deflated = stored.subarray(at + 6, end);
    const isSigned = stored.toString('latin1', at + 4, at + 6) === SIGNATURE;
    if (!isSigned || size === 0 || size > deflated.length * BEST_DEFLATE_RATIO) {
      throw damaged(`block ${blocks.length + 1} has a bad header`);
    }
    blocks.push({ size, deflated });
    total += size;
    at = end;
  }
  return blocks;
}

function inflateBlock({ size, deflated }: Block, history: Buffer): Buffer | null {
  try {
    return inflateRawSync(deflated, { dictionary: history, maxOutputLength: size });
  } catch {
    return null;
  }
}

function damaged(reason: string): InputError {
  return new InputError('X_BAD_COMPRESSION', `The compressed data is damaged: ${reason}.`);
}
