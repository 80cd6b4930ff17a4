import { z } from 'zod/mini';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { decodeUnicode } from '../text/decode.js';

export const MANIFEST_NAME = 'cutscene-mod.json';

/** Where a mod's source keeps each part. */
export const SOURCE_PATHS = {
  scenes: 'scenes',
  lines: 'lines.csv',
  /** Text that cannot be laid over the game's, and files of other kinds. */
  files: 'files',
  /** Entries of the archive that belong to no scene. */
  entries: 'entries',
} as const;

const manifestShape = z.strictObject({
  format: z.literal(1),
  name: z.string(),
  /** The collection of its game, such as "sa" or "tlad". */
  game: z.string(),
  removedScenes: z._default(z.array(z.string()), []),
  /** By language, each as "TABLE KEY". */
  removedLines: z._default(z.record(z.string(), z.array(z.string().check(z.regex(/^\S+ \S+$/)))), {}),
  fonts: z._default(z.record(z.string(), z.string()), {}),
  limits: z._default(z.record(z.string(), z.int()), {}),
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

export function printManifest(manifest: Manifest): string {
  const sorted = <Value>(record: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
  const { removedLines, fonts, limits } = manifest;
  return `${JSON.stringify({ ...manifest, removedLines: sorted(removedLines), fonts: sorted(fonts), limits: sorted(limits) }, null, 2)}\n`;
}
