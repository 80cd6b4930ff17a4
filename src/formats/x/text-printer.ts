import type { XKeyBlock } from './document.js';
import { refuseOversizeOutput } from './limits.js';
import { RATE_GUID, RATE_TYPE, type Printer } from './printer.js';

const USUAL_DECIMALS = 6;

export class TextPrinter implements Printer {
  readonly gap: Buffer;

  constructor(private readonly newline: string) {
    this.gap = ascii(newline);
  }

  word(text: string): Buffer {
    return ascii(text);
  }

  phrase(...words: Buffer[]): Buffer {
    return Buffer.concat(words.flatMap((word) => [ascii(' '), word]).slice(1));
  }

  object(head: Buffer, children: readonly Buffer[], depth: number): Buffer {
    const indent = ascii(this.lineAt(depth + 1));
    const lines = children.flatMap((child) => [indent, child]);
    return Buffer.concat([head, ascii(' {'), ...lines, ascii(`${this.lineAt(depth)}}`)]);
  }

  copy(type: Buffer, content: Buffer): Buffer {
    return Buffer.concat([type, ascii(' {'), content]);
  }

  reference(name: Buffer): Buffer {
    return this.phrase(ascii('{'), name, ascii('}'));
  }

  /** Every key ends in ";;," but the last, which ends in ";;;". */
  keyBlock({ keyType, width, times, values }: XKeyBlock, depth: number): Buffer {
    const line = this.lineAt(depth + 1);
    let text = `AnimationKey {${line}${keyType};${line}${times.length};`;
    times.forEach((time, key) => {
      const floats = Array.from(values.subarray(key * width, (key + 1) * width), printFloat);
      text += `${line}${time};${width};${floats.join(',')};;${key === times.length - 1 ? ';' : ','}`;
      refuseOversizeOutput(text.length);
    });
    return ascii(`${text}${this.lineAt(depth)}}`);
  }

  leastKeyBytes(width: number): number {
    return `${this.newline}0;${width};;;`.length + width * `${printFloat(0)},`.length;
  }

  dword(value: number): Buffer {
    return ascii(String(value));
  }

  rate(ticksPerSecond: number): Buffer {
    return this.object(ascii(RATE_TYPE), [ascii(`${ticksPerSecond};`)], 0);
  }

  rateTemplate(): Buffer {
    return this.object(
      ascii(`template ${RATE_TYPE}`),
      [ascii(`<${RATE_GUID}>`), ascii(`DWORD ${RATE_TYPE};`)],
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

function ascii(text: string): Buffer {
  return Buffer.from(text, 'latin1');
}
