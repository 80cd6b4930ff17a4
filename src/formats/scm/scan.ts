// An instruction does not state its length, and mods put data among their code. So this looks for the few
// instructions that matter, and skips each one that it finds, whose tail could pass for another.
import type { ScriptFormat } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { count } from '../../core/wording.js';
import { float32At, int16At, int32At, uint16At } from '../binary/bytes.js';
import { readName } from '../binary/names.js';
import type { CodeBlock } from './layout.js';

export type ScriptGame = ScriptFormat;

/** How each format writes an argument. A name with no type before it takes 8 bytes. */
const ARGUMENTS: Record<ScriptGame, { floats: 'fixed' | 'ieee'; hasTypedNames: boolean }> = {
  GTA3: { floats: 'fixed', hasTypedNames: false },
  VICE_CITY: { floats: 'ieee', hasTypedNames: false },
  SAN_ANDREAS: { floats: 'ieee', hasTypedNames: true },
};

const ALL: ScriptGame[] = ['SAN_ANDREAS', 'VICE_CITY', 'GTA3'];
const WITH_TABLES: ScriptGame[] = ['SAN_ANDREAS', 'VICE_CITY'];
const WITH_CAST: ScriptGame[] = ['VICE_CITY', 'GTA3'];

/** Operands: `s` a string, `i` an integer, `f` a float, `v` a variable. */
const COMMANDS = {
  loadCutscene: [0x02e4, 's', ALL],
  scriptName: [0x03a4, 's', ALL],
  printBig: [0x00ba, 'sii', ALL],
  launchMission: [0x0417, 'i', ALL],
  missionPassed: [0x0318, 's', ALL],
  loadText: [0x054c, 's', WITH_TABLES],
  setArea: [0x04bb, 'i', WITH_TABLES],
  setClock: [0x00c0, 'ii', ALL],
  forceWeather: [0x01b5, 'i', ALL],
  forceWeatherNow: [0x01b6, 'i', ALL],
  setExtraColour: [0x04f9, 'ii', ['VICE_CITY']],
  clearExtraColour: [0x04fa, 'i', ['VICE_CITY']],
  setOffset: [0x0244, 'fff', WITH_CAST],
  loadCharacter: [0x023c, 'is', WITH_CAST],
  loadModel: [0x02f3, 'is', WITH_CAST],
  createObject: [0x02e5, 'iv', WITH_CAST],
  setAnimation: [0x02e6, 'vs', WITH_CAST],
  loadUncompressed: [0x0569, 's', ['VICE_CITY']],
  createHead: [0x02f4, 'viv', ['GTA3']],
  setHeadAnimation: [0x02f5, 'vs', ['GTA3']],
} satisfies Record<string, [opcode: number, operands: string, games: ScriptGame[]]>;

type Command = keyof typeof COMMANDS;

/** These are short, so many of their matches are accidents, which may overlap a real instruction. */
const OFTEN_ACCIDENTS = new Set<Command>([
  'launchMission',
  'setClock',
  'forceWeather',
  'forceWeatherNow',
  'setExtraColour',
  'clearExtraColour',
]);

export interface Instruction extends CodeBlock {
  command: Command;
  /** Its string operand, in upper case. */
  text: string;
  /** Its other operands in order. A variable is a number that tells it from every other. */
  numbers: number[];
}

type Operand = [value: string | number, size: number] | undefined;

const NAME = /^[\w@&-]+$/;
const MOST_INSTRUCTIONS = 200_000;

function nameAt(bytes: Uint8Array, at: number, width: number, size: number, isPadded = true): Operand {
  const name = readName(bytes, at, width);
  return NAME.test(name) && (!isPadded || name.length < width) ? [name.toUpperCase(), size] : undefined;
}

function operandAt(bytes: Uint8Array, at: number, kind: string, game: ScriptGame): Operand {
  const [type, next = 0] = [bytes[at], bytes[at + 1]];
  if (kind === 'v') return type === 2 || type === 3 ? [(type << 16) | uint16At(bytes, at + 1), 3] : undefined;
  if (kind === 'f') {
    if (type !== 6) return undefined;
    return ARGUMENTS[game].floats === 'fixed'
      ? [int16At(bytes, at + 1) / 16, 3]
      : [float32At(bytes, at + 1), 5];
  }
  if (kind === 'i') {
    if (type === 1) return [int32At(bytes, at + 1), 5];
    if (type === 4) return [(next << 24) >> 24, 2];
    return type === 5 ? [int16At(bytes, at + 1), 3] : undefined;
  }
  if (!ARGUMENTS[game].hasTypedNames) return nameAt(bytes, at, 8, 8);
  if (type === 0x09) return nameAt(bytes, at + 1, 8, 9);
  if (type === 0x0f) return nameAt(bytes, at + 1, 16, 17);
  return type === 0x0e ? nameAt(bytes, at + 2, next, 2 + next, false) : undefined;
}

function instructionAt(
  bytes: Uint8Array,
  start: number,
  command: Command,
  game: ScriptGame,
): Instruction | null {
  const instruction: Instruction = { command, start, end: start + 2, text: '', numbers: [] };
  for (const kind of COMMANDS[command][1]) {
    const operand = operandAt(bytes, instruction.end, kind, game);
    if (!operand) return null;
    const [value, size] = operand;
    if (typeof value === 'string') instruction.text = value;
    else if (Number.isFinite(value)) instruction.numbers.push(value);
    else return null;
    instruction.end += size;
  }
  return instruction;
}

/** Gives a function that finds the instructions of one block of `bytes`, in order. */
export function scannerOf(bytes: Uint8Array, game: ScriptGame): (block: CodeBlock) => Instruction[] {
  const commands = (Object.keys(COMMANDS) as Command[]).filter((command) =>
    COMMANDS[command][2].some((own) => own === game),
  );
  // A table, since this is asked at each of three million bytes. 0 is no command.
  const byOpcode = new Uint8Array(0x10000);
  commands.forEach((command, index) => (byOpcode[COMMANDS[command][0]] = index + 1));
  let total = 0;
  return ({ start, end }) => {
    const found: Instruction[] = [];
    for (let at = start; at < end - 2; at++) {
      const known = byOpcode[(bytes[at] as number) | ((bytes[at + 1] as number) << 8)];
      const instruction = known ? instructionAt(bytes, at, commands[known - 1] as Command, game) : null;
      if (!instruction || instruction.end > end) continue;
      if (++total > MOST_INSTRUCTIONS)
        throw new InputError(
          'TOO_LARGE',
          `It has more than ${count(MOST_INSTRUCTIONS, 'command')} for cutscenes and missions, which is the limit for a script.`,
        );
      found.push(instruction);
      if (!OFTEN_ACCIDENTS.has(instruction.command)) at = instruction.end - 1;
    }
    return found;
  };
}
