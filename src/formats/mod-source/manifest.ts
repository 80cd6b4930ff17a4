import { z } from 'zod/mini';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { decodeUnicode } from '../text/decode.js';

export const MANIFEST_NAME = 'cutscene-mod.json';

/** Beside the manifest. It changes with every edit, so in the manifest it would make each merge in git a conflict. */
export const STAMP_NAME = 'cutscene-mod.stamp';

/** Where a mod's source keeps each part. */
export const SOURCE_PATHS = {
  scenes: 'scenes',
  /** The game's text files that those in `scenes` were made from. */
  base: 'base',
  lines: 'lines.csv',
  /** Tracks that go into a pack, or are only for listening. */
  tracks: 'sound',
  /** All else in the mod's own folder, and text that cannot be laid over the game's. */
  files: 'files',
  /** What lies outside the mod's own folder. */
  release: 'release',
  /** Entries of the archive that belong to no scene. */
  entries: 'entries',
} as const;

/** In a source's sheet an empty cell is no line, so a line with no words is spelled thus. */
export const EMPTY_LINE = '\\u{}';

/** The manifest's name for each kind of note. */
export const MANIFEST_NOTES = {
  descriptions: 'SCENE_DESCRIPTION',
  missions: 'SCENE_MISSION',
  areas: 'SCENE_AREA',
  characters: 'MODEL_CHARACTER',
  modelDescriptions: 'MODEL_DESCRIPTION',
  speakers: 'LINE_SPEAKER',
  listed: 'LISTED',
} as const;

const texts = z._default(z.record(z.string(), z.string()), {});
const names = z._default(z.array(z.string()), []);

const manifestShape = z.strictObject({
  format: z.literal([1, 2]),
  form: z._default(z.enum(['source', 'mod']), 'source'),
  name: z.string(),
  /** The collection of its game, such as "sa" or "tlad". */
  game: z.string(),
  /** In an installable mod, whose archive also holds the game's other scenes. */
  changedScenes: names,
  removedScenes: names,
  /** By language, each as "TABLE KEY". */
  removedLines: z._default(z.record(z.string(), z.array(z.string().check(z.regex(/^\S+ \S+$/)))), {}),
  fonts: texts,
  /** The font maps of its game, through which a source's lines are spelled too. */
  gameFonts: texts,
  /** In an installable mod, the name of the file that each language went out as, where that is not its own. */
  shippedAs: texts,
  limits: z._default(z.record(z.string(), z.int()), {}),
  notes: z._default(z.partialRecord(z.enum(Object.keys(MANIFEST_NOTES)), texts), {}),
  /** By file name, the hash of the game's file that it was made from. */
  madeOn: texts,
  /** The files that an export made to go with it, such as its install note, and which are no part of the mod. */
  written: names,
  /** Those that are part of the mod once someone changes them, with the hashes that they had. */
  templates: texts,
});

export type Manifest = z.infer<typeof manifestShape>;

export function readManifest(bytes: Uint8Array): Manifest {
  const text = decodeUnicode(bytes);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position ? text.slice(0, Number(position)).split('\n').length : undefined;
    throw new InputError('BAD_MANIFEST', `It is not JSON: ${(error as Error).message}.`, { line });
  }
  const { data, error } = manifestShape.safeParse(json, { error: z.locales.en().localeError });
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'The manifest'}: ${message}.`);
  throw new InputError('BAD_MANIFEST', shortened(faults, 5).join(' '));
}

/** What is empty is left out, and the same manifest always gives the same text. */
export function printManifest(manifest: Partial<Manifest>): string {
  const tidied = (key: string, value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || key === '') return value;
    const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    if (entries.length === 0) return undefined;
    return Array.isArray(value) ? value : Object.fromEntries(entries);
  };
  return `${JSON.stringify(manifest, tidied, 2)}\n`;
}
