import type { Instruction, ScriptGame } from './scan.js';

/** Something that a script of III or Vice City puts on stage. */
export interface ScriptObject {
  modelId: number;
  /** In lower case. Null for an ordinary model, which only an IDE file names. */
  model: string | null;
  animation: string | null;
  /** For a head: the index of its body. */
  headOf?: number;
}

/** What one block of code says of one scene. */
export interface BlockLoad {
  /** In lower case. */
  scene: string;
  /** Among the block's scenes, from 1. */
  order: number;
  /** Of the first instruction that loads it, from the start of the block. */
  at: number;
  script: string | null;
  /** The text tables that the block loads. */
  tables: string[];
  /** The interior last shown before it, in file order. 0 is outdoors. */
  area: number | null;
  /** The clock and the weather, where they are set just before it. */
  hour?: number;
  weather?: number;
  /** The extra colour last set before it, counted from 1. */
  extraColour?: number;
  offset: { x: number; y: number; z: number } | null;
  cast: ScriptObject[];
  uncompressed: string[];
}

/** How many bytes may lie between two instructions that belong together. */
export const NEARBY = 64;

const JUST_BEFORE = 1000;

const FIRST_CHARACTER_ID = { GTA3: 25, VICE_CITY: 108, SAN_ANDREAS: 0 };
const MOST_TABLES = 200;
const MOST_WEATHERS = 23;

const isBelow = (limit: number, value: number): boolean => value >= 0 && value < limit;

/** A 32-bit float has no more digits than these, and III's sixteenths need no more. */
const rounded = (value: number): number => Number(value.toFixed(4));

export interface BlockSetting {
  game: ScriptGame;
  start: number;
  objectNames?: readonly string[];
  /** The main block holds many scripts, each with its name. */
  isMain?: boolean;
}

/** Follows a block's instructions in file order. A scene that it loads twice is described by the first load. */
export function loadsIn(
  instructions: readonly Instruction[],
  { game, start, objectNames = [], isMain }: BlockSetting,
): BlockLoad[] {
  const textsOf = (wanted: Instruction['command']): string[] =>
    instructions.flatMap(({ command, text }) => (command === wanted ? [text] : []));
  const tables = [...new Set(textsOf('loadText'))].slice(0, MOST_TABLES);
  const loads = new Map<string, BlockLoad>();
  const models = new Map([[0, 'player']]);
  const handles = new Map<number, { object: ScriptObject; index: number }>();
  let script = isMain ? null : (textsOf('scriptName')[0] ?? null);
  let area: number | null = null;
  let uncompressed: string[] = [];
  let current: BlockLoad | undefined;
  let loadEnd = 0;
  let extraColour: number | undefined;
  const lastSet: Partial<Record<'hour' | 'weather', { value: number; at: number }>> = {};

  function create(modelId: number, handle: number, headOf?: number): void {
    if (!current) return;
    const model = (modelId < 0 ? objectNames[-modelId]?.toLowerCase() : models.get(modelId)) || null;
    const object = { modelId, model, animation: null, ...(headOf !== undefined && { headOf }) };
    handles.set(handle, { object, index: current.cast.push(object) - 1 });
  }

  for (const { command, text, numbers, start: at, end } of instructions) {
    const [first = 0, second = 0, third = 0] = numbers;
    const name = text.toLowerCase();
    if (command === 'loadCutscene') {
      current = {
        scene: name,
        order: loads.size + 1,
        at: at - start,
        script,
        tables,
        area,
        offset: null,
        cast: [],
        uncompressed,
      };
      for (const key of ['hour', 'weather'] as const)
        if (lastSet[key] && at - lastSet[key].at <= JUST_BEFORE) current[key] = lastSet[key].value;
      if (extraColour) current.extraColour = extraColour;
      if (!loads.has(name)) loads.set(name, current);
      [uncompressed, loadEnd] = [[], end];
      handles.clear();
    } else if (command === 'scriptName' && isMain) script = text;
    else if (command === 'setArea') area = first;
    else if (command === 'setClock' && isBelow(24, first) && isBelow(60, second))
      lastSet.hour = { value: first + second / 60, at };
    else if ((command === 'forceWeather' || command === 'forceWeatherNow') && isBelow(MOST_WEATHERS, first))
      lastSet.weather = { value: first, at };
    else if (command === 'setExtraColour' && isBelow(24, first)) extraColour = first + 1;
    else if (command === 'clearExtraColour') extraColour = undefined;
    else if (command === 'loadUncompressed') uncompressed.push(name);
    else if (command === 'loadCharacter') models.set(FIRST_CHARACTER_ID[game] + first, name);
    else if (command === 'loadModel') models.set(first, name);
    else if (command === 'createObject') create(first, second);
    else if (command === 'createHead') create(second, third, handles.get(first)?.index);
    else if (command === 'setOffset' && current && at - loadEnd <= NEARBY)
      current.offset ??= { x: rounded(first), y: rounded(second), z: rounded(third) };
    else if (command === 'setAnimation' || command === 'setHeadAnimation') {
      const held = handles.get(first);
      if (held) held.object.animation = name;
    }
  }
  return [...loads.values()];
}
