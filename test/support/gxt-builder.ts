// Builds GXT files straight from the published layouts. It shares no code with src, so each checks the other.

export type GxtBuilderLayout = 'GTA3' | 'VICE_CITY' | 'SAN_ANDREAS' | 'GTA4';

/** Strings by key. Each character is stored as its own code, so `'caf\x9e'` is "café" in San Andreas. */
export type GxtStrings = Record<string, string>;

export interface GxtBuilderOptions {
  /** Defaults to that of the PC release. */
  bits?: 8 | 16;
  /** Points a key into an earlier string that ends with its text, as some tools do. */
  shareStorage?: boolean;
  /** Leaves the keys in the order given. */
  unsorted?: boolean;
  /** Writes the first table alone, with no TABL. GTA III always does. */
  bare?: boolean;
}

export function sanAndreasHash(key: string) {
  let crc = 0xffffffff;
  for (const byte of Buffer.from(key.toUpperCase())) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return crc >>> 0;
}

export function gta4Hash(key: string) {
  let hash = 0;
  for (const byte of Buffer.from(key.toLowerCase())) {
    hash = Math.imul(hash + byte, 1025);
    hash ^= hash >>> 6;
  }
  hash = Math.imul(hash, 9);
  return Math.imul(hash ^ (hash >>> 11), 32769) >>> 0;
}

const HASHES: Partial<Record<GxtBuilderLayout, (key: string) => number>> = {
  SAN_ANDREAS: sanAndreasHash,
  GTA4: gta4Hash,
};

const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const name8 = (name: string) => Buffer.from(name.padEnd(8, '\0'), 'latin1');
const tagged = (tag: string, payload: Buffer) =>
  Buffer.concat([Buffer.from(tag), word(payload.length), payload]);

/** Tables are written in the order given, so put MAIN first. */
export function buildGxt(
  layout: GxtBuilderLayout,
  tables: Record<string, GxtStrings>,
  options: GxtBuilderOptions = {},
) {
  const bits = options.bits ?? (layout === 'SAN_ANDREAS' ? 8 : 16);
  const header = Buffer.from(HASHES[layout] ? [4, 0, bits, 0] : []);
  const tableOf = (strings: GxtStrings) => buildTable(layout, strings, { ...options, bits });
  if (layout === 'GTA3' || options.bare)
    return Buffer.concat([header, tableOf(Object.values(tables)[0] ?? {})]);

  const list: Buffer[] = [];
  const bodies: Buffer[] = [];
  let offset = header.length + 8 + 12 * Object.keys(tables).length;
  for (const [name, strings] of Object.entries(tables)) {
    const body = Buffer.concat([name === 'MAIN' ? Buffer.alloc(0) : name8(name), tableOf(strings)]);
    const size = (body.length + 3) & ~3;
    list.push(name8(name), word(offset));
    bodies.push(Buffer.concat([body], size));
    offset += size;
  }
  return Buffer.concat([header, tagged('TABL', Buffer.concat(list)), ...bodies]);
}

function buildTable(
  layout: GxtBuilderLayout,
  strings: GxtStrings,
  { bits, shareStorage, unsorted }: GxtBuilderOptions,
) {
  const hash = HASHES[layout];
  let data = '';
  const keys = Object.entries(strings).map(([key, text]) => {
    const shared = shareStorage ? data.indexOf(`${text}\0`) : -1;
    const position = shared < 0 ? data.length : shared;
    if (shared < 0) data += `${text}\0`;
    return { id: hash ? hash(key) : key, offset: bits === 8 ? position : 2 * position };
  });
  if (!unsorted) keys.sort((a, b) => (a.id < b.id ? -1 : 1));
  const records = keys.flatMap(({ id, offset }) => [
    word(offset),
    typeof id === 'number' ? word(id) : name8(id),
  ]);
  return Buffer.concat([
    tagged('TKEY', Buffer.concat(records)),
    tagged('TDAT', Buffer.from(data, bits === 8 ? 'latin1' : 'utf16le')),
  ]);
}
