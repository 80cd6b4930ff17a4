import { InputError } from '../../core/input-error.js';
import { baseNameOf } from '../../disk/source.js';
import { rowsOfSheet, type OpenedFile } from '../../formats/sheet/headed-rows.js';
import { openSheet } from '../../formats/sheet/open.js';
import { lineSheet } from '../../formats/sheet/read-sheet.js';
import type { LineRow, LineRows } from '../../formats/sheet/row.js';
import { readSubtitles, subtitleFormOf } from '../../formats/subtitles/read.js';
import { SCENE_KIND } from '../contents/assets.js';
import { requireCollection, type Collection } from '../contents/collections.js';
import { lineProgressOf, type LineProgress } from '../contents/look-ups/line-progress.js';
import { overlayOf } from '../contents/overlay.js';
import { textsOf } from '../contents/text/game-text.js';
import { scenesQuoting } from '../db/sql/indexing.js';
import type { Store } from '../db/store.js';
import { ensureMod } from '../history/new-collections.js';
import { fontWarningsOf } from '../history/text-warnings.js';
import { transact, type Guard, type Numbered } from '../history/transact.js';
import { setFonts } from '../history/values.js';
import { applyLineRows, type LinesChoices, type LinesOutcome } from '../import/sheets/line-rows.js';
import { linesGarbledBy } from '../mods/font-changes.js';
import type { Upload } from './import.js';

export interface LinesImport extends Guard, LinesChoices {
  into: string;
  game?: string | null;
  /** The one language to read, and that of a subtitle file or of a column called "text". */
  language?: string | null;
  encoding?: string | null;
  fonts?: Readonly<Record<string, string>>;
}

export interface LinesReport extends LinesOutcome, Numbered {
  /** Of the languages whose words were changed. */
  progress: LineProgress[];
}

const DEFAULT_LANGUAGE = 'american';

function rowsOf(
  opened: OpenedFile,
  languages: string[],
  { language: named, wordsOnly }: LinesImport,
): LineRows {
  const [{ file, content }, chosen] = [opened, named?.toLowerCase()];
  const form = typeof content === 'string' && subtitleFormOf(file, content);
  if (!form) {
    const [read, ignored] = chosen ? [[chosen], languages] : [languages, []];
    return rowsOfSheet(
      opened,
      lineSheet({ languages: read, ignored, plainLanguage: chosen ?? DEFAULT_LANGUAGE, wordsOnly }),
    );
  }
  // "intro1a.french.srt", which a browser may have saved as "intro1a.french (1).srt".
  const [scene = '', inName] = baseNameOf({ path: file })
    .toLowerCase()
    .replace(/( ?\(\d+\))?\.(srt|vtt|ass|ssa|txt)$/, '')
    .split(/\.(?=[^.]*$)/);
  const language =
    chosen ?? inName ?? (languages.length > 1 ? undefined : (languages[0] ?? DEFAULT_LANGUAGE));
  if (language) return readSubtitles(content, form, { file, scene, language });
  throw new InputError(
    'AMBIGUOUS',
    `Its name does not tell its language. Name it SCENE.LANGUAGE.${form}, with one of these languages: ${languages.join(', ')}.`,
    { file, field: ['language'] },
  );
}

/** The words of a file's name and first rows hold its scenes' names and keys. */
function namesIn({ file, content }: OpenedFile): string[] {
  const start =
    typeof content === 'string'
      ? content
      : content.flatMap(({ rows }) => rows.slice(0, 40).flatMap(({ cells }) => cells)).join(' ');
  return `${file} ${start.slice(0, 4000)}`.toLowerCase().match(/\w{3,}/g) ?? [];
}

/** Merges sheets and subtitle files into a mod, as one change. A file's name is its address: it is remembered by that. */
export async function importLines(
  store: Store,
  files: readonly Upload[],
  request: LinesImport,
): Promise<LinesReport> {
  const opened: OpenedFile[] = [];
  for (const file of files) opened.push(await openSheet(file, request.encoding));
  return transact(store, 'linesImport', request, (tx) => {
    const names = [...new Set(opened.flatMap(namesIn))];
    const fits = ({ name }: Collection): boolean =>
      scenesQuoting(tx, names, [name]).length > 0 || overlayOf(tx, [name], SCENE_KIND, names).size > 0;
    const found = ensureMod(tx, request.into, request.game, fits);
    const garbled = linesGarbledBy(tx, found, request.fonts ?? {});
    const mod = setFonts(tx, found, request.fonts ?? {});
    const languages = textsOf(tx, mod).map(({ language }) => language);
    const stray = Object.keys(request.fonts ?? {}).find((language) => !languages.includes(language));
    if (stray)
      throw new InputError(
        'FILE_MISSING',
        `"${mod.name}" has no ${stray}.gxt that could take a font map. Its languages are: ${languages.join(', ') || 'none'}.`,
      );

    const read = opened.map((own) => ({ ...rowsOf(own, languages, request), address: own.file }));
    const outcome = applyLineRows(tx, mod, read, request);
    const changed = languages.filter((language) =>
      outcome.changed.some(({ id }) => id === `${mod.name}/${language}.gxt`),
    );
    const warnings = [
      ...garbled,
      ...fontWarningsOf(tx, mod, Object.keys(request.fonts ?? {})),
      ...outcome.warnings,
    ];
    return { ...outcome, warnings, progress: lineProgressOf(tx, mod, changed) };
  });
}

/** Applies rows that were given as data. They are edits, so they replace what is there. */
export function setLines(
  store: Store,
  collection: string,
  rows: LineRow[],
  guard: Guard,
): Promise<LinesReport> {
  return transact(store, 'linesSet', guard, (tx) => {
    const outcome = applyLineRows(
      tx,
      requireCollection(tx, collection),
      [{ rows, errors: [], warnings: [] }],
      { overwriteEdits: true },
    );
    return { ...outcome, conflicts: [], progress: [] };
  });
}
