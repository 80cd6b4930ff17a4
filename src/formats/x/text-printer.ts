import { concatUint8Arrays } from 'uint8array-extras';
import { latin1Bytes } from '../binary/bytes.js';
import type { XKeyBlock } from './document.js';
import { refuseOversizeOutput } from './limits.js';
import { RATE_GUID, RATE_TYPE, type Printer } from './printer.js';

const USUAL_DECIMALS = 6;

export class TextPrinter implements Printer {
  readonly gap: Uint8Array;

  constructor(private readonly newline: string) {
    this.gap = latin1Bytes(newline);
  }

  word(text: string): Uint8Array {
    return latin1Bytes(text);
  }

  phrase(...words: Uint8Array[]): Uint8Array {
    return concatUint8Arrays(words.flatMap((word) => [latin1Bytes(' '), word]).slice(1));
  }

  object(head: Uint8Array, children: readonly Uint8Array[], depth: number): Uint8Array {
    const indent = latin1Bytes(this.lineAt(depth + 1));
    const lines = children.flatMap((child) => [indent, child]);
    return concatUint8Arrays([head, latin1Bytes(' {'), ...lines, latin1Bytes(`${this.lineAt(depth)}}`)]);
  }

  copy(type: Uint8Array, content: Uint8Array): Uint8Array {
    return concatUint8Arrays([type, latin1Bytes(' {'), content]);
  }

  reference(name: Uint8Array): Uint8Array {
    return this.phrase(latin1Bytes('{'), name, latin1Bytes('}'));
  }

  /** Every key ends in ";;," but the last, which ends in ";;;". */
  keyBlock({ keyType, width, times, values }: XKeyBlock, depth: number): Uint8Array {
    const line = this.lineAt(depth + 1);
    let text = `AnimationKey {${line}${keyType};${line}${times.length};`;
    times.forEach((time, key) => {
      const floats = Array.from(values.subarray(key * width, (key + 1) * width), printFloat);
      text += `${line}${time};${width};${floats.join(',')};;${key === times.length - 1 ? ';' : ','}`;
      refuseOversizeOutput(text.length);
    });
    return latin1Bytes(`${text}${this.lineAt(depth)}}`);
  }

  leastKeyBytes(width: number): number {
    return `${this.newline}0;${width};;;`.length + width * `${printFloat(0)},`.length;
  }

  dword(value: number): Uint8Array {
    return latin1Bytes(String(value));
  }

  rate(ticksPerSecond: number): Uint8Array {
    return this.object(latin1Bytes(RATE_TYPE), [latin1Bytes(`${ticksPerSecond};`)], 0);
  }

  rateTemplate(): Uint8Array {
    return this.object(
      latin1Bytes(`template ${RATE_TYPE}`),
      [latin1Bytes(`<${RATE_GUID}>`), latin1Bytes(`DWORD ${RATE_TYPE};`)],
      0,
    );
  }

  private lineAt(depth: number): string {
    return this.newline + ' '.repeat(depth);
  }
}

/**
 * Reads back as exactly `value`. It always has a point, or assimp would take "1,0" for one number, and never an
 * exponent, which Wine refuses. Six decimals, where they suffice, is how exporters spell it too.
 */
export function printFloat(value: number): string {
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const shortest = String(Math.abs(value));
  const plain = shortest.includes('e') ? withoutExponent(shortest) : shortest;
  const pointed = plain.includes('.') ? plain : `${plain}.`;
  return sign + pointed.padEnd(pointed.indexOf('.') + 1 + USUAL_DECIMALS, '0');
}

/** JavaScript uses an exponent only below 1e-6 and from 1e21, so the point never falls among the digits. */
function withoutExponent(scientific: string): string {
  const [mantissa = '', power] = scientific.split('e');
  const digits = mantissa.replace('.', '');
  const exponent = Number(power);
  return exponent < 0 ? `0.${'0'.repeat(-exponent - 1)}${digits}` : digits.padEnd(exponent + 1, '0');
}
