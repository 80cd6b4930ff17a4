import { BinaryScanner } from './binary-scanner.js';
import { unpack } from './container.js';
import { isText, type XDocument } from './document.js';
import type { Zlib } from './mszip.js';
import { Parser } from './parser.js';
import { TextScanner } from './text-scanner.js';

export { isXFile } from './container.js';

/** Reads the frames and animation of a DirectX .x file in any of its four encodings. */
export function readX(bytes: Uint8Array, zlib: Zlib): XDocument {
  const container = unpack(bytes, zlib);
  const { body, floatBits } = container;
  const scanner = isText(container) ? new TextScanner(body) : new BinaryScanner(body, floatBits / 8);
  const parser = new Parser(scanner);
  parser.readFile();
  const { declaredRates, frames, sets, layout } = parser;
  return { ...container, declaredRates, frames, sets, layout, diagnostics: scanner.diagnostics };
}
