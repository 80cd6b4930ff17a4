import { concatUint8Arrays, hexToUint8Array } from 'uint8array-extras';
import { latin1Bytes, uint16, uint32, viewOf } from '../binary/bytes.js';
import { TOKEN } from './binary-tokens.js';
import type { XKeyBlock } from './document.js';
import { RATE_GUID, RATE_TYPE, type Printer } from './printer.js';

const LIST_HEAD_BYTES = 6;

export class BinaryPrinter implements Printer {
  readonly gap = new Uint8Array(0);

  constructor(private readonly floatBytes: number) {}

  word(text: string): Uint8Array {
    return concatUint8Arrays([token(TOKEN.name), this.dword(text.length), latin1Bytes(text)]);
  }

  phrase(...words: Uint8Array[]): Uint8Array {
    return concatUint8Arrays(words);
  }

  object(head: Uint8Array, children: readonly Uint8Array[]): Uint8Array {
    return concatUint8Arrays([head, token(TOKEN.open), ...children, token(TOKEN.close)]);
  }

  copy(type: Uint8Array, content: Uint8Array): Uint8Array {
    return concatUint8Arrays([type, token(TOKEN.open), content]);
  }

  reference(name: Uint8Array): Uint8Array {
    return concatUint8Arrays([token(TOKEN.open), name, token(TOKEN.close)]);
  }

  /** integers(type, count, time, width) floats, then integers(time, width) floats for each further key */
  keyBlock({ keyType, width, times, values }: XKeyBlock): Uint8Array {
    const content = new Uint8Array(2 * 4 + times.length * this.leastKeyBytes(width));
    const view = viewOf(content);
    let at = 0;
    times.forEach((time, key) => {
      at = writeIntegers(view, at, key === 0 ? [keyType, times.length, time, width] : [time, width]);
      at = writeListHead(view, at, TOKEN.floatList, width);
      for (const value of values.subarray(key * width, (key + 1) * width)) {
        if (this.floatBytes === 4) view.setFloat32(at, value, true);
        else view.setFloat64(at, value, true);
        at += this.floatBytes;
      }
    });
    return this.object(this.word('AnimationKey'), [content]);
  }

  leastKeyBytes(width: number): number {
    return 2 * LIST_HEAD_BYTES + 2 * 4 + width * this.floatBytes;
  }

  dword(value: number): Uint8Array {
    return uint32(value);
  }

  rate(ticksPerSecond: number): Uint8Array {
    return this.object(this.word(RATE_TYPE), [
      token(TOKEN.integerList),
      this.dword(1),
      this.dword(ticksPerSecond),
    ]);
  }

  rateTemplate(): Uint8Array {
    const member = [token(TOKEN.dword), this.word(RATE_TYPE), token(TOKEN.semicolon)];
    return this.object(this.phrase(token(TOKEN.template), this.word(RATE_TYPE)), [
      guid(RATE_GUID),
      ...member,
    ]);
  }
}

function token(code: number): Uint8Array {
  return uint16(code);
}

/** The first three groups are little-endian numbers, and the rest plain bytes. */
function guid(text: string): Uint8Array {
  const groups = text.split('-').map((group) => hexToUint8Array(group));
  return concatUint8Arrays([
    token(TOKEN.guid),
    ...groups.map((group, index) => (index < 3 ? group.reverse() : group)),
  ]);
}

function writeListHead(target: DataView, at: number, code: number, length: number): number {
  target.setUint16(at, code, true);
  target.setUint32(at + 2, length, true);
  return at + LIST_HEAD_BYTES;
}

function writeIntegers(target: DataView, start: number, integers: readonly number[]): number {
  const first = writeListHead(target, start, TOKEN.integerList, integers.length);
  integers.forEach((integer, index) => target.setUint32(first + 4 * index, integer, true));
  return first + 4 * integers.length;
}
