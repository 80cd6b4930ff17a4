import { concatUint8Arrays } from 'uint8array-extras';
import { latin1Bytes, uint32 } from '../binary/bytes.js';
import { nameField, refuseUnstorableName } from '../binary/names.js';

/** A script's own variable by its index, or the game's by its offset. */
export type Variable = { local: number } | { global: number };

interface Operands {
  /** A whole number, or a variable. */
  value: number | Variable;
  variable: Variable;
  /** A string in a field of eight bytes. */
  name: string;
  text: string;
  label: string;
}

/** San Andreas's number for each instruction, and its operands. Those from 0A8C on are CLEO's. */
const OPCODES = {
  nothing: [0x0000],
  wait: [0x0001, 'value'],
  goTo: [0x0002, 'label'],
  isEqual: [0x0038, 'variable', 'value'],
  elseGoTo: [0x004d, 'label'],
  getPlace: [0x00a0, 'variable', 'variable', 'variable', 'variable'],
  fade: [0x016a, 'value', 'value'],
  setControls: [0x01b4, 'variable', 'value'],
  isPlaying: [0x0256, 'variable'],
  loadScene: [0x02e4, 'name'],
  startScene: [0x02e7],
  hasSceneFinished: [0x02e9],
  clearScene: [0x02ea],
  putCameraBehindPlayer: [0x0373],
  loadSurroundings: [0x03cb, 'value', 'value', 'value'],
  isOnFoot: [0x044b, 'variable'],
  setArea: [0x04bb, 'value'],
  setFrozen: [0x04d7, 'variable', 'value'],
  loadCollision: [0x04e4, 'value', 'value'],
  loadTextTable: [0x054c, 'name'],
  hasSceneLoaded: [0x06b9],
  getArea: [0x077e, 'variable'],
  getSceneOffset: [0x08d1, 'variable', 'variable', 'variable'],
  setPlace: [0x0972, 'variable', 'value', 'value', 'value'],
  loadSound: [0x0aac, 'text', 'variable'],
  setSoundState: [0x0aad, 'variable', 'value'],
  releaseSound: [0x0aae, 'variable'],
  wasTyped: [0x0adc, 'text'],
} as const satisfies Record<string, readonly [number, ...(keyof Operands)[]]>;

type Mnemonic = keyof typeof OPCODES;
type OperandsOf<Kinds> = { [At in keyof Kinds]: Operands[Kinds[At] & keyof Operands] };
type Instruction = {
  [Name in Mnemonic]: (typeof OPCODES)[Name] extends readonly [number, ...infer Kinds]
    ? [Name, ...OperandsOf<Kinds>]
    : never;
}[Mnemonic];

/** A string is a label for what follows it. */
export type Statement = Instruction | string;

const NAME_BYTES = 8;
/** The game reads a string's length as a signed byte. */
const LONGEST_TEXT = 127;

const typed = (type: number, value: number, size: number): Uint8Array =>
  Uint8Array.of(type, ...uint32(value >>> 0).subarray(0, size));

function encode(
  kind: keyof Operands,
  operand: Operands[keyof Operands],
  offsetOf: (label: string) => number,
): Uint8Array {
  if (typeof operand === 'object')
    return 'local' in operand ? typed(0x03, operand.local, 2) : typed(0x02, operand.global, 2);
  if (typeof operand === 'number') {
    if (Math.abs(operand) < 0x80) return typed(0x04, operand, 1);
    return Math.abs(operand) < 0x8000 ? typed(0x05, operand, 2) : typed(0x01, operand, 4);
  }
  // A negative offset counts from the script's own start.
  if (kind === 'label') return typed(0x01, -offsetOf(operand), 4);
  refuseUnstorableName(operand, kind === 'name' ? NAME_BYTES - 1 : LONGEST_TEXT, `script's ${kind}`);
  return kind === 'name'
    ? Uint8Array.of(0x09, ...nameField(operand, NAME_BYTES))
    : Uint8Array.of(0x0e, operand.length, ...latin1Bytes(operand));
}

function bytesOf(statement: Statement, offsetOf: (label: string) => number): Uint8Array {
  if (typeof statement === 'string') return new Uint8Array();
  const [mnemonic, ...operands] = statement;
  const [opcode, ...kinds] = OPCODES[mnemonic];
  const encoded = operands.map((operand, at) => encode(kinds[at] ?? 'value', operand, offsetOf));
  return concatUint8Arrays([uint32(opcode).subarray(0, 2), ...encoded]);
}

/** A `.cs` file. It opens with an instruction that does nothing, since a jump to 0 would land in `main.scm`. */
export function assemble(statements: readonly Statement[]): Uint8Array {
  const program: Statement[] = [['nothing'], ...statements];
  const offsets = new Map<string, number>();
  let size = 0;
  for (const statement of program) {
    if (typeof statement === 'string') offsets.set(statement, size);
    size += bytesOf(statement, () => 0).length;
  }
  const offsetOf = (label: string): number => {
    const offset = offsets.get(label);
    if (offset === undefined) throw new Error(`The script has no label "${label}".`);
    return offset;
  };
  return concatUint8Arrays(program.map((statement) => bytesOf(statement, offsetOf)));
}
