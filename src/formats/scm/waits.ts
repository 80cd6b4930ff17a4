// III and Vice City have no subtitles in their scenes' files. Once a script has started a scene, it waits for a time on
// the scene's clock, prints a line, and waits again.
import { int16At, int32At, uint16At } from '../binary/bytes.js';
import { readName } from '../binary/names.js';
import type { CodeBlock } from './layout.js';

export interface Print {
  key: string;
  /** How long it stays, unless something takes it away. */
  durationMs: number;
  /** The most that the script can hold in its place. */
  longestMs: number;
}

/** Takes the line away, or only a line with that key. */
export interface Clear {
  clears: string | true;
}

export interface Wait<Shown = Print> {
  timeMs: number;
  /** The most that the script can hold in its place. */
  latestMs: number;
  /** What the script does to the subtitle once the time has come. */
  steps: (Shown | Clear)[];
}

/** An integer in the code. */
export interface Literal {
  /** Of its value, in the file. */
  at: number;
  width: 1 | 2 | 4;
}

export interface FoundPrint extends Print {
  /** Of the instruction, in the file. */
  at: number;
  duration: Literal;
}

/** A wait, and where its values lie. */
export interface FoundWait extends Wait<FoundPrint> {
  time: Literal;
  /** 1 where the script waits until its number has passed, and not until it is reached. */
  lateByMs: number;
}

export const largestIn = ({ width }: Pick<Literal, 'width'>): number => 2 ** (8 * width - 1) - 1;

export const KEY_WIDTH = 8;

const OP = {
  wait: 0x0001,
  jump: 0x0002,
  set: 0x0004,
  isGreater: 0x001a,
  isVariableGreater: 0x001c,
  isAtLeast: 0x002a,
  jumpIfFalse: 0x004d,
  call: 0x0050,
  print: 0x00bc,
  condition: 0x00d6,
  readClock: 0x02e8,
  clearOne: 0x03d5,
  isAustralian: 0x059a,
  isNotAustralian: 0x859a,
};
const CLEARS = [0x00be, 0x03eb];
/** Fades and the like stand among the prints. Each has so many integers. */
const PASSED_OVER: Partial<Record<number, number>> = {
  0x016a: 2,
  0x0169: 3,
  0x03ad: 1,
  0x043c: 1,
  0x03f0: 1,
};
const WIDTHS: Partial<Record<number, Literal['width']>> = { 4: 1, 5: 2, 1: 4 };
const GLOBAL = 2;
const MOST_STEPS = 32;

const endOf = ({ at, width }: Literal): number => at + width;

/** Reads the pieces of instructions in one block. Each method takes an offset in the file. */
class Code {
  constructor(
    readonly bytes: Uint8Array,
    private readonly blockStart: number,
  ) {}

  op = (at: number): number => uint16At(this.bytes, at);

  literal(at: number): Literal | undefined {
    const width = WIDTHS[this.bytes[at] ?? 0];
    return width && at + width < this.bytes.length ? { at: at + 1, width } : undefined;
  }

  valueOf({ at, width }: Literal): number {
    if (width === 1) return ((this.bytes[at] ?? 0) << 24) >> 24;
    return width === 2 ? int16At(this.bytes, at) : int32At(this.bytes, at);
  }

  variable = (at: number): number | undefined => (this.bytes[at] === GLOBAL ? this.op(at + 1) : undefined);

  /** Where the instruction at `at` leads, if it has this opcode and a label. It takes 7 bytes. */
  target(at: number, op: number): number | undefined {
    if (this.op(at) !== op || this.bytes[at + 2] !== 1) return undefined;
    const label = int32At(this.bytes, at + 3);
    return label < 0 ? this.blockStart - label : label;
  }

  /** Whether these 4 bytes are the instruction with the integer 0. */
  hasZero = (at: number, op: number): boolean => this.op(at) === op && this.op(at + 2) === 0x0004;

  key(at: number): string | undefined {
    const key = readName(this.bytes, at, KEY_WIDTH);
    return /^[!-~]{1,7}$/.test(key) ? key : undefined;
  }

  print(at: number): { print: FoundPrint; end: number } | undefined {
    const key = this.op(at) === OP.print ? this.key(at + 2) : undefined;
    const duration = key ? this.literal(at + 2 + KEY_WIDTH) : undefined;
    const flag = duration && this.literal(endOf(duration));
    if (!key || !duration || !flag) return undefined;
    return {
      print: { key, durationMs: this.valueOf(duration), longestMs: largestIn(duration), at, duration },
      end: endOf(flag),
    };
  }
}

interface Loop extends Omit<FoundWait, 'steps'> {
  start: number;
  /** Where the script goes on. */
  exit: number;
}

/** `clockReads` gives the next place where each variable takes the scene's time. */
function plainLoopAt(code: Code, start: number, clockReads: Map<number, number>): Loop | undefined {
  const time = code.literal(start + 2);
  const variable = time && code.variable(endOf(time));
  if (!time || variable === undefined) return undefined;
  const exit = code.target(endOf(time) + 3, OP.jumpIfFalse) ?? 0;
  if (exit <= (clockReads.get(variable) ?? Infinity)) return undefined;
  const lateByMs = Number(code.op(start) === OP.isAtLeast);
  // A wider time fits in place of the instructions around it.
  const canWiden =
    code.hasZero(start - 4, OP.condition) && (time.width > 1 || code.hasZero(endOf(time) + 10, OP.wait));
  return {
    start,
    exit,
    time,
    timeMs: code.valueOf(time) + lateByMs,
    lateByMs,
    latestMs: largestIn(canWiden ? { width: 4 } : time),
  };
}

/** Sets a variable to the time, and calls a loop that waits for it. */
function calledLoopAt(code: Code, start: number): Loop | undefined {
  const variable = code.variable(start + 2);
  const time = variable === undefined ? undefined : code.literal(start + 5);
  const loop = time && code.target(endOf(time), OP.call);
  if (!time || loop === undefined) return undefined;
  const test = code.hasZero(loop, OP.condition) ? loop + 4 : loop;
  if (code.op(test) !== OP.isVariableGreater || code.variable(test + 2) !== variable) return undefined;
  return {
    start,
    exit: endOf(time) + 7,
    time,
    timeMs: code.valueOf(time),
    lateByMs: 0,
    latestMs: largestIn(time),
  };
}

/** What only the Australian edition of Vice City runs, if `at` asks for the edition. */
function australianCodeAt(code: Code, at: number): CodeBlock | undefined {
  const label = code.target(at + 2, OP.jumpIfFalse) ?? code.target(at + 4, OP.jumpIfFalse);
  if (label === undefined) return undefined;
  if (code.op(at) === OP.isAustralian) return { start: at, end: label };
  return { start: label, end: code.target(label - 7, OP.jump) ?? label };
}

function loopsIn(
  code: Code,
  { start, end }: CodeBlock,
): { loops: Loop[]; isSkipped: (at: number) => boolean } {
  const loops: Loop[] = [];
  const clockReads = new Map<number, number>();
  const skippedUntil = new Int32Array(end - start);
  for (let at = end - 3; at >= start; at--) {
    const op = code.op(at);
    let loop: Loop | undefined;
    if (op === OP.readClock) clockReads.set(code.variable(at + 2) ?? -1, at);
    else if (op === OP.isGreater || op === OP.isAtLeast) loop = plainLoopAt(code, at, clockReads);
    else if (op === OP.set) loop = calledLoopAt(code, at);
    else if (op === OP.isAustralian || op === OP.isNotAustralian) {
      const skipped = australianCodeAt(code, at);
      if (skipped) skippedUntil[skipped.start - start] = skipped.end;
    }
    if (loop && loop.exit < end) loops.push(loop);
  }
  skippedUntil.forEach((until, at) => (skippedUntil[at] = Math.max(until, skippedUntil[at - 1] ?? 0)));
  const isSkipped = (at: number): boolean => at < (skippedUntil[at - start] ?? 0);
  return { loops: loops.reverse().filter((loop) => !isSkipped(loop.start)), isSkipped };
}

function stepsFrom(code: Code, exit: number): FoundWait['steps'] {
  const steps: FoundWait['steps'] = [];
  let at: number | undefined = exit;
  for (let taken = 0; at !== undefined && taken < MOST_STEPS; taken++) {
    const op: number = code.op(at);
    const printed = code.print(at);
    const cleared = op === OP.clearOne ? code.key(at + 2) : CLEARS.includes(op) || undefined;
    if (printed) steps.push(printed.print);
    else if (cleared) steps.push({ clears: cleared });
    else if (!PASSED_OVER[op]) break;
    at = printed?.end ?? at + 2 + (op === OP.clearOne ? KEY_WIDTH : 0);
    for (let left = PASSED_OVER[op] ?? 0; left > 0 && at !== undefined; left--) {
      const operand = code.literal(at);
      at = operand && endOf(operand);
    }
  }
  return steps;
}

export const isPrint = <Shown extends Print>(step: Shown | Clear): step is Shown => 'key' in step;

/** The waits of one scene, in file order. `stretch` runs from its load to the block's next one. */
export function waitsIn(bytes: Uint8Array, blockStart: number, stretch: CodeBlock): FoundWait[] {
  const code = new Code(bytes, blockStart);
  const { loops, isSkipped } = loopsIn(code, stretch);
  return loops.map(({ start: _, exit, ...wait }, index) => {
    const steps = stepsFrom(code, exit);
    // Other instructions may come before the print. One that a jump follows is a message of failure.
    const until = steps.some(isPrint) ? exit : (loops[index + 1]?.start ?? exit);
    for (let at = exit; at < until; at++) {
      const printed = code.print(at);
      if (printed && !isSkipped(at) && code.target(printed.end, OP.jump) === undefined)
        steps.push(printed.print);
    }
    return { ...wait, steps };
  });
}
