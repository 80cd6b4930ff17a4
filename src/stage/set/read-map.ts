import { type Diagnostic, diagnosticOf } from '../../core/diagnostic.js';
import type { MapRecord } from '../../core/game-maps.js';
import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { count, shortened } from '../../core/wording.js';
import { type Definition, readIde } from '../../formats/ide/read.js';
import { readEffects } from '../../formats/map/effects.js';
import { type Door, type Ipl, readIpl } from '../../formats/map/ipl.js';
import type { Listed } from '../../formats/map/list.js';
import { readTimecyc, type Light } from '../../formats/map/timecyc.js';
import { type District, type Placement, placementsOf } from './map.js';

export const TIMECYC = 'data/timecyc.dat';

/** A game's files. Names and paths are in lower case, and reading may throw an InputError. */
export interface MapFiles {
  listed: readonly Listed[];
  /** Undefined for a file that is not there. */
  read(path: string): Uint8Array | undefined;
  entryNames(): string[];
  entry(name: string): Uint8Array | undefined;
}

export interface GameMap {
  definitions: Map<number, Definition>;
  /** The dictionary in which each other looks for what it lacks. */
  parents: Map<string, string>;
  placements: Placement[];
  /** The files of placements in the order in which their rows are numbered. */
  files: { name: string; rows: number }[];
  doors: Door[];
  timecyc: Light[];
  /** The names of its effects. */
  effects: string[];
  diagnostics: Diagnostic[];
}

/** Follows a game's lists. A file that is missing or cannot be read costs only itself. */
export function readMap(record: MapRecord, files: MapFiles): GameMap {
  const map: GameMap = {
    definitions: new Map(),
    parents: new Map(),
    placements: [],
    files: [],
    doors: [],
    timecyc: [],
    effects: [],
    diagnostics: [],
  };
  function attempt<Document>(
    file: string,
    read: (file: string) => Document | undefined,
  ): Document | undefined {
    try {
      return read(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      map.diagnostics.push({ ...diagnosticOf(error, file), severity: 'WARNING' });
      return undefined;
    }
  }
  const pathsOf = (wanted: Listed['kind']): string[] => [
    ...new Set(files.listed.flatMap(({ kind, path }) => (kind === wanted ? [path] : []))),
  ];

  const missing: string[] = [];
  const bytesOf = (path: string): Uint8Array => files.read(path) ?? (missing.push(path), new Uint8Array());

  // An IDE's own faults are reported when it is stored.
  for (const path of pathsOf('ide')) {
    const ide = attempt(path, () => readIde(bytesOf(path)));
    for (const definition of ide?.definitions ?? []) map.definitions.set(definition.id, definition);
    for (const [child, parent] of ide?.parents ?? []) map.parents.set(child, parent);
  }

  function rowsOf(name: string, load: (name: string) => Uint8Array | undefined): Ipl['instances'] {
    const ipl = attempt(name, () => readIpl(load(name) ?? new Uint8Array(), record.rows));
    if (!ipl) return [];
    map.files.push({ name, rows: ipl.instances.length });
    map.doors = map.doors.concat(ipl.doors);
    map.diagnostics.push(...ipl.diagnostics.map((diagnostic) => ({ ...diagnostic, file: name })));
    const strays = ipl.instances.filter((instance) => instance && !map.definitions.has(instance.id));
    if (strays.length > 0) {
      const message = `No listed IDE defines the id of ${count(strays.length, 'placement')}, such as ${strays[0]?.id}, so no set shows them.`;
      map.diagnostics.push({ severity: 'WARNING', code: 'MAP_UNDEFINED', message, file: name });
    }
    return ipl.instances;
  }
  const entryRows = (name: string): Ipl['instances'] => rowsOf(name, (own) => files.entry(own));
  const streams = new Map(groupBy(files.entryNames(), (name) => /^(.*)_stream\d+\.ipl$/.exec(name)?.[1]));
  const districts = pathsOf('ipl')
    .filter((path) => !path.endsWith('.zon'))
    .map((path): District => {
      const text = rowsOf(path, bytesOf);
      const owned = streams.get(path.replace(/^.*\/|\.\w+$/g, '')) ?? [];
      return { instances: text.concat(owned.flatMap(entryRows)), textRows: text.length };
    });
  districts.push({ instances: record.requested.flatMap(entryRows), textRows: 0 });
  map.placements = placementsOf(districts, map.definitions, record.rows);

  const light = attempt(TIMECYC, () => readTimecyc(bytesOf(TIMECYC), record.timecyc));
  map.timecyc = light?.rows ?? [];
  map.diagnostics.push(...(light?.diagnostics ?? []).map((diagnostic) => ({ ...diagnostic, file: TIMECYC })));
  const effects = record.effects && attempt(record.effects.definitions, (path) => readEffects(bytesOf(path)));
  map.effects = effects?.map(({ name }) => name) ?? [];
  function lacks(file: string, message: string): void {
    if (!missing.includes(file))
      map.diagnostics.push({ severity: 'WARNING', code: 'MAP_FILE_MISSING', message, file });
  }
  const needed = record.timecyc.weathers.length * record.timecyc.hours.length;
  if (light && light.rows.length < needed)
    lacks(
      TIMECYC,
      `It has ${light.rows.length} of the ${needed} rows of light, so some weathers get a plain one.`,
    );
  if (record.effects && effects?.length === 0) lacks(record.effects.definitions, 'It has no effect in it.');
  if (missing.length > 0) {
    const message = `The map lacks ${count(missing.length, 'file')}, so sets may be incomplete: ${shortened(missing, 5).join(', ')}.`;
    map.diagnostics.push({ severity: 'WARNING', code: 'MAP_FILE_MISSING', message, file: record.list });
  }
  return map;
}
