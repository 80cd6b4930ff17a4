import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { baseNameOf } from '../../disk/source.js';
import { readSheet } from '../../formats/sheet/read-sheet.js';
import { isSrt, readSrt } from '../../formats/sheet/read-srt.js';
import type { LineRow, LineRows } from '../../formats/sheet/row.js';
import { decodeText } from '../../formats/text/decode.js';
import type { Collection } from '../../generated/prisma/client.js';
import { SCENE_KIND } from '../contents/assets.js';
import { requireCollection } from '../contents/collections.js';
import { overlayOf } from '../contents/overlay.js';
import { textsOf } from '../contents/text/game-text.js';
import { scenesQuoting } from '../db/sql/indexing.js';
import type { Store } from '../db/store.js';
import { ensureMod } from '../history/new-collections.js';
import { transact, type Guard, type Numbered } from '../history/transact.js';
import { setFonts } from '../history/values.js';
import { applyLineRows, type LinesOutcome } from '../import/line-rows.js';
import type { Upload } from './import.js';

export interface LinesImport extends Guard {
  into: string;
  game?: string | null;
  /** The one language to read, and that of a subtitle file or of a column called "text". */
  language?: string | null;
  encoding?: string | null;
  fonts?: Readonly<Record<string, string>>;
}

const DEFAULT_LANGUAGE = 'american';

function rowsOf(name: string, text: string, languages: string[], chosen: string | undefined): LineRows {
  if (!isSrt(text) && !/\.srt$/i.test(name)) {
    const ignored = chosen ? languages : [];
    return readSheet(text, {
      file: name,
      languages: chosen ? [chosen] : languages,
      plainLanguage: chosen ?? DEFAULT_LANGUAGE,
      ignored,
    });
  }
  // "intro1a.french.srt"
  const [scene = '', named] = baseNameOf({ path: name })
    .toLowerCase()
    .replace(/\.(srt|txt)$/, '')
    .split(/\.(?=[^.]*$)/);
  const language = chosen ?? named ?? (languages.length > 1 ? undefined : (languages[0] ?? DEFAULT_LANGUAGE));
  if (!language)
    throw new InputError(
      'AMBIGUOUS',
      `Name the file SCENE.LANGUAGE.srt, or give --language: ${languages.join(', ')}.`,
      { file: name },
    );
  const read = readSrt(text, { file: name, scene, language });
  if (read.rows.length + read.errors.length === 0)
    throw new InputError('BAD_SHEET', 'It has no cues.', { file: name });
  return read;
}

/** Brings sheets and subtitle files into a mod: all of them, or none. */
export function importLines(
  store: Store,
  files: readonly Upload[],
  request: LinesImport,
): Promise<LinesOutcome & Numbered> {
  const decoded = files.map(({ name, bytes }) =>
    locatingErrors({ file: name }, () => {
      refuseOversize(bytes.length, LIMITS.textBytes, 'a text file');
      return { name, text: decodeText(bytes, request.encoding) };
    }),
  );
  return transact(store, 'linesImport', request, (tx) => {
    // The words of a sheet's first rows hold its scenes' names and keys.
    const names = [
      ...new Set(
        decoded.flatMap(
          ({ name, text }) => `${name} ${text.slice(0, 4000)}`.toLowerCase().match(/\w{3,}/g) ?? [],
        ),
      ),
    ];
    const fits = ({ name }: Collection): boolean =>
      scenesQuoting(tx, names, [name]).length > 0 || overlayOf(tx, [name], SCENE_KIND, names).size > 0;
    const mod = setFonts(tx, ensureMod(tx, request.into, request.game, fits), request.fonts ?? {});
    const languages = textsOf(tx, mod).map(({ language }) => language);
    const stray = Object.keys(request.fonts ?? {}).find((language) => !languages.includes(language));
    if (stray)
      throw new InputError(
        'FILE_MISSING',
        `"${mod.name}" has no ${stray}.gxt to give a font map. Its languages: ${languages.join(', ') || 'none'}.`,
      );

    const read = decoded.map(({ name, text }) =>
      rowsOf(name, text, languages, request.language?.toLowerCase()),
    );
    const outcome = applyLineRows(
      tx,
      mod,
      read.map(({ rows }) => rows),
      read.flatMap(({ errors }) => errors),
    );
    return {
      ...outcome,
      warnings: [...read.flatMap(({ warnings }) => warnings), ...outcome.warnings],
    };
  });
}

/** Applies rows that were given as data. */
export function setLines(
  store: Store,
  collection: string,
  rows: LineRow[],
  guard: Guard,
): Promise<LinesOutcome & Numbered> {
  return transact(store, 'linesSet', guard, (tx) =>
    applyLineRows(tx, requireCollection(tx, collection), [rows]),
  );
}
