import type { Diagnostic } from '../../core/diagnostic.js';
import { groupBy } from '../../core/group-by.js';
import { InputError, InputErrors, locatingErrors } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { baseNameOf } from '../../disk/source.js';
import {
  readNoteSheet,
  type NoteColumn,
  type NoteSheet,
  type NoteSubject,
} from '../../formats/sheet/read-notes.js';
import { decodeText } from '../../formats/text/decode.js';
import { findCollection, gamesWithFiles, type Collection } from '../contents/collections.js';
import { sceneNamesFor } from '../contents/ids.js';
import { scenesAsPlayed } from '../contents/look-ups/missions.js';
import { unknownSubject } from '../contents/look-ups/near-names.js';
import type { NoteField } from '../contents/look-ups/notes.js';
import type { Db, Store } from '../db/store.js';
import type { ChangeReport } from '../history/commit.js';
import { transact, type Guard, type Numbered } from '../history/transact.js';
import type { Upload } from './import.js';
import { noteSubjectsOf, noteValueOf, storeNotes, type NoteEdit } from './notes.js';

export interface NotesImport extends Guard {
  /** For rows that name none. */
  collection?: string | null;
  encoding?: string | null;
}

const FIELDS: Record<NoteSubject, Partial<Record<NoteColumn, NoteField>>> = {
  scene: { description: 'SCENE_DESCRIPTION', mission: 'SCENE_MISSION' },
  model: { character: 'MODEL_CHARACTER', description: 'MODEL_DESCRIPTION' },
  key: { speaker: 'LINE_SPEAKER' },
};

interface Faults {
  errors: InputError[];
  warnings: Diagnostic[];
}

function readSheetFile({ name: file, bytes }: Upload, encoding?: string | null): NoteSheet {
  return locatingErrors({ file }, () => {
    refuseOversize(bytes.length, LIMITS.textBytes, 'a text file');
    return readNoteSheet(decodeText(bytes, encoding), file);
  });
}

/** Where no collection is named, the one game that has files is meant. */
function soleGame(db: Db, file: string): Collection {
  const games = gamesWithFiles(db);
  if (games[0] && games.length === 1) return games[0];
  const message = `Say which collection it is for, with a "collection" column or --collection${games.length > 0 ? `: ${games.map(({ name }) => name).join(', ')}` : ''}.`;
  throw new InputError('AMBIGUOUS', message, { file });
}

function editsFrom(
  tx: Db,
  collection: Collection,
  { about, rows }: Pick<NoteSheet, 'about' | 'rows'>,
  file: string,
  { errors, warnings }: Faults,
): NoteEdit[] {
  const known = noteSubjectsOf(tx, collection);
  const gameMissions = new Map(
    scenesAsPlayed(tx, collection).flatMap(({ name, mission, ownMission }) =>
      ownMission ? [] : [[name, mission] as const],
    ),
  );
  const edits = new Map<string, NoteEdit & { line: number }>();
  for (const { line, scene, values, subject: typed } of rows) {
    const realName = (name: string): string =>
      sceneNamesFor(name).find((real) => known.scene.has(real)) ?? name;
    const subject = about === 'scene' ? realName(typed) : typed;
    const named = [
      ...(about === 'key' && scene ? [['scene', realName(scene)] as const] : []),
      [about, subject] as const,
    ];
    const [noun, name] = named.find(([noun, name]) => !known[noun].has(name)) ?? [];
    if (noun && name) {
      const message = `${unknownSubject(collection.name, noun, name, known[noun])} The row is left out.`;
      warnings.push({ severity: 'WARNING', code: 'UNKNOWN_NAME', message, file, line });
      continue;
    }
    for (const [column, cell] of values) {
      const field = FIELDS[about][column] as NoteField;
      const value = locatingErrors({ file }, () => noteValueOf(field, cell));
      // The export shows the game's own title, which must not come back as the user's.
      if (field === 'SCENE_MISSION' && gameMissions.get(subject) === value) continue;
      const earlier = edits.get(`${field} ${subject}`);
      if (earlier && earlier.value !== value)
        errors.push(
          new InputError(
            'BAD_ROW',
            `Line ${earlier.line} gives "${subject}" another ${column}. Make the two agree, or take one out.`,
            { file, line },
          ),
        );
      else edits.set(`${field} ${subject}`, { field, subject, value, line });
    }
  }
  return [...edits.values()];
}

/** Brings in sheets of descriptions, missions, characters and speakers: all of them, or none. An empty cell clears. */
export function importNotes(
  store: Store,
  files: readonly Upload[],
  request: NotesImport,
): Promise<ChangeReport & Numbered> {
  const sheets = files.map((file) => ({ file: file.name, ...readSheetFile(file, request.encoding) }));
  return transact(store, `notesImport from ${baseNameOf({ path: files[0]?.name ?? '' })}`, request, (tx) => {
    const faults = {
      errors: sheets.flatMap(({ errors }) => errors),
      warnings: sheets.flatMap(({ warnings }) => warnings),
    };
    const changed: ChangeReport['changed'] = [];
    for (const { file, about, rows: all } of sheets)
      for (const [name, rows] of groupBy(all, ({ collection }) => collection ?? request.collection)) {
        const collection = name ? findCollection(tx, name) : soleGame(tx, file);
        if (!collection?.game) {
          faults.errors.push(
            new InputError('NOT_FOUND', `No collection of a game is called "${name}".`, {
              file,
              line: rows[0]?.line,
            }),
          );
          continue;
        }
        const edits = editsFrom(tx, collection, { about, rows }, file, faults);
        const changes = storeNotes(tx, collection, edits);
        if (changes.length > 0) changed.push({ id: collection.name, changes });
      }
    if (faults.errors.length > 0) throw new InputErrors(faults.errors);
    return { changed, warnings: faults.warnings };
  });
}
