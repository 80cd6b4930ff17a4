import { BinaryScanner } from './binary-scanner.js';
import { unpack } from './container.js';
import { isText, type XContainer, type XDocument } from './document.js';
import { GeometryReader, type XGeometry } from './geometry.js';
import type { Zlib } from './mszip.js';
import { type OtherObjects, Parser } from './parser.js';
import type { Scanner } from './scanner.js';
import { TextScanner } from './text-scanner.js';

export { isXFile } from './container.js';

/** Reads the frames and animation of a DirectX .x file in any of its four encodings. */
export function readX(bytes: Uint8Array, zlib: Zlib): XDocument {
  const container = unpack(bytes, zlib);
  return parse(container, scannerFor(container));
}

/** The same in one pass with its meshes, and its frames' matrices. */
export function readXWithGeometry(bytes: Uint8Array, zlib: Zlib): XDocument & XGeometry {
  const container = unpack(bytes, zlib);
  const scanner = scannerFor(container);
  const geometry = new GeometryReader(scanner);
  return { ...parse(container, scanner, geometry), ...geometry.finish() };
}

function scannerFor(container: XContainer): Scanner {
  const { body, floatBits } = container;
  return isText(container) ? new TextScanner(body) : new BinaryScanner(body, floatBits / 8);
}

function parse(container: XContainer, scanner: Scanner, others?: OtherObjects): XDocument {
  const parser = new Parser(scanner, others);
  parser.readFile();
  const { declaredRates, frames, sets, layout } = parser;
  return { ...container, declaredRates, frames, sets, layout, diagnostics: scanner.diagnostics };
}
