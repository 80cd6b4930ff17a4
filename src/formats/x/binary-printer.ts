import { TOKEN } from './binary-tokens.js';
import type { XKeyBlock } from './document.js';
import { RATE_GUID, RATE_TYPE, type Printer } from './printer.js';

const LIST_HEAD_BYTES = 6;

export class BinaryPrinter implements Printer {
  readonly gap = Buffer.alloc(0);

  constructor(private readonly floatBytes: number) {}

  word(text: string): Buffer {
    return Buffer.concat([token(TOKEN.name), this.dword(text.length), Buffer.from(text, 'latin1')]);
  }

  phrase(...words: Buffer[]): Buffer {
    return Buffer.concat(words);
  }

  object(head: Buffer, children: readonly Buffer[]): Buffer {
    return Buffer.concat([head, token(TOKEN.open), ...children, token(TOKEN.close)]);
  }

  copy(type: Buffer, content: Buffer): Buffer {
    return Buffer.concat([type, token(TOKEN.open), content]);
  }

  reference(name: Buffer): Buffer {
    return Buffer.concat([token(TOKEN.open), name, token(TOKEN.close)]);
  }

  /** integers(type, count, time, width) floats, then integers(time, width) floats for each further key */
  keyBlock({ keyType, width, times, values }: XKeyBlock): Buffer {
    const content = Buffer.alloc(2 * 4 + times.length * this.leastKeyBytes(width));
    let at = 0;
    times.forEach((time, key) => {
      at = writeIntegers(content, at, key === 0 ? [keyType, times.length, time, width] : [time, width]);
      at = writeListHead(content, at, TOKEN.floatList, width);
      for (const value of values.subarray(key * width, (key + 1) * width)) {
        at = this.floatBytes === 4 ? content.writeFloatLE(value, at) : content.writeDoubleLE(value, at);
      }
    });
    return this.object(this.word('AnimationKey'), [content]);
  }

  leastKeyBytes(width: number): number {
    return 2 * LIST_HEAD_BYTES + 2 * 4 + width * this.floatBytes;
  }

  dword(value: number): Buffer {
    const bytes = Buffer.alloc(4);
    bytes.writeUInt32LE(value);
    return bytes;
  }

  rate(ticksPerSecond: number): Buffer {
    return this.object(this.word(RATE_TYPE), [
      token(TOKEN.integerList),
      this.dword(1),
      this.dword(ticksPerSecond),
    ]);
  }

  rateTemplate(): Buffer {
    const member = [token(TOKEN.dword), this.word(RATE_TYPE), token(TOKEN.semicolon)];
    return this.object(this.phrase(token(TOKEN.template), this.word(RATE_TYPE)), [
      guid(RATE_GUID),
      ...member,
    ]);
  }
}

function token(code: number): Buffer {
  return Buffer.from([code, 0]);
}

/** The first three groups are little-endian numbers, and the rest plain bytes. */
function guid(text: string): Buffer {
  const groups = text.split('-').map((group) => Buffer.from(group, 'hex'));
  return Buffer.concat([
    token(TOKEN.guid),
    ...groups.map((group, index) => (index < 3 ? group.reverse() : group)),
  ]);
}

function writeListHead(target: Buffer, at: number, code: number, length: number): number {
  return target.writeUInt32LE(length, target.writeUInt16LE(code, at));
}

function writeIntegers(target: Buffer, start: number, integers: readonly number[]): number {
  const first = writeListHead(target, start, TOKEN.integerList, integers.length);
  return integers.reduce((at, integer) => target.writeUInt32LE(integer, at), first);
}
