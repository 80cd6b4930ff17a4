import { InputError } from '../../core/input-error.js';
import { readImgDirectory } from '../img/directory.js';
import { type CodeBlock, endOfCode, readScriptLayout } from './layout.js';
import { type BlockLoad, loadsIn, NEARBY } from './loads.js';
import { type Instruction, scannerOf, type ScriptGame } from './scan.js';
import { type FoundWait, isPrint, waitsIn } from './waits.js';

/** One place where a script loads a scene. */
export interface SceneLoad extends BlockLoad {
  /** Its index in `main.scm`. Null in the main block or a streamed script. */
  mission: number | null;
  /** The file of a streamed script, in lower case. */
  entry: string | null;
  /** The GXT keys of its mission's titles. */
  titleKeys: string[];
}

export interface Script {
  /** In file order: the main block, then each mission. */
  loads: SceneLoad[];
  /** By scene, in III and Vice City. Of two loads, the first that prints anything counts. */
  waits?: ReadonlyMap<string, FoundWait[]>;
}

const TITLE_STYLE = 2;

/** III has no text tables, and every Vice City script loads some. */
export function gameOfScript(bytes: Uint8Array): ScriptGame {
  const { hasStreamedScripts, main } = readScriptLayout(bytes);
  if (hasStreamedScripts) return 'SAN_ANDREAS';
  const instructions = scannerOf(bytes, 'VICE_CITY')({ start: main.start, end: endOfCode(bytes) });
  return instructions.some(({ command }) => command === 'loadText') ? 'VICE_CITY' : 'GTA3';
}

/** The main block shows a mission's title just before it starts the mission. */
function titlesShownIn(main: readonly Instruction[]): Map<number, Set<string>> {
  const titles = new Map<number, Set<string>>();
  let shown: Instruction | undefined;
  for (const instruction of main) {
    const {
      command,
      start,
      numbers: [mission = 0, style],
    } = instruction;
    if (command === 'printBig' && style === TITLE_STYLE) shown = instruction;
    else if (command === 'launchMission' && shown && start - shown.start <= NEARBY)
      titles.set(mission, (titles.get(mission) ?? new Set<string>()).add(shown.text));
  }
  return titles;
}

function addWaits(
  waits: Map<string, FoundWait[]>,
  bytes: Uint8Array,
  block: CodeBlock,
  instructions: readonly Instruction[],
): void {
  const loads = instructions.filter(({ command }) => command === 'loadCutscene');
  loads.forEach(({ text, end: start }, index) => {
    const scene = text.toLowerCase();
    if (waits.get(scene)?.some(({ steps }) => steps.some(isPrint))) return;
    waits.set(scene, waitsIn(bytes, block.start, { start, end: loads[index + 1]?.start ?? block.end }));
  });
}

/** Finds the scenes that a `main.scm` loads. */
export function readMainScript(bytes: Uint8Array, game = gameOfScript(bytes)): Script {
  const { objectNames, main, missions, hasStreamedScripts } = readScriptLayout(bytes);
  const scan = scannerOf(bytes, game);
  const opening = scan(main);
  const titles = titlesShownIn(opening);
  const own = loadsIn(opening, { game, start: main.start, objectNames, isMain: true });
  const waits = new Map<string, FoundWait[]>();
  if (!hasStreamedScripts) addWaits(waits, bytes, main, opening);
  const scanned = new Set<number>();
  const inMissions = missions.flatMap((block, mission) => {
    // An empty mission starts where the next does, and the code is the later one's.
    if (scanned.has(block.start) || missions[mission + 1]?.start === block.start) return [];
    scanned.add(block.start);
    const instructions = scan(block);
    if (!hasStreamedScripts) addWaits(waits, bytes, block, instructions);
    const passed = instructions.find(({ command }) => command === 'missionPassed');
    const titleKeys = [...(titles.get(mission) ?? (passed ? [passed.text] : []))];
    return loadsIn(instructions, { game, start: block.start, objectNames }).map((load) => ({
      ...load,
      mission,
      entry: null,
      titleKeys,
    }));
  });
  return {
    loads: [...own.map((load) => ({ ...load, mission: null, entry: null, titleKeys: [] })), ...inMissions],
    waits,
  };
}

/** Finds the scenes that bare code loads: a streamed script of San Andreas, or one for CLEO. */
export function readStreamedScript(
  bytes: Uint8Array,
  name: string,
  game: ScriptGame = 'SAN_ANDREAS',
): Script {
  const loads = loadsIn(scannerOf(bytes, game)({ start: 0, end: endOfCode(bytes) }), { game, start: 0 });
  return {
    loads: loads.map((load) => ({ ...load, mission: null, entry: name.toLowerCase(), titleKeys: [] })),
  };
}

/** The same for every script of a `script.img`. */
export function readScriptArchive(bytes: Uint8Array): Script {
  const read = (offset: number, length: number): Uint8Array => bytes.subarray(offset, offset + length);
  const entries = readImgDirectory({ size: bytes.length, read }).entries.filter(({ name }) =>
    /\.scm$/i.test(name),
  );
  const short = entries.find(({ truncated }) => truncated);
  if (short)
    throw new InputError('IMG_TRUNCATED', `The archive is cut short, before the end of ${short.name}.`);
  if (entries.reduce((sum, { size }) => sum + size, 0) > bytes.length)
    throw new InputError('SCRIPT_DAMAGED', 'The archive is damaged: its scripts overlap.');
  return {
    loads: entries.flatMap(({ name, offset, size }) => readStreamedScript(read(offset, size), name).loads),
  };
}
