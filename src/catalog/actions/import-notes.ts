import type { Diagnostic } from '../../core/diagnostic.js';
import { groupBy } from '../../core/group-by.js';
import { InputError, type InputErrorPlace } from '../../core/input-error.js';
import { baseNameOf } from '../../disk/source.js';
import { rowsOfSheet } from '../../formats/sheet/headed-rows.js';
import { openSheet } from '../../formats/sheet/open.js';
import {
  noteSheet,
  type NoteColumn,
  type NoteRow,
  type NoteSubject,
} from '../../formats/sheet/read-notes.js';
import type { Rows } from '../../formats/sheet/row.js';
import { wasExported } from '../../formats/sheet/stamp.js';
import { findCollection, gamesWithFiles, type Collection } from '../contents/collections.js';
import { sceneNamesFor } from '../contents/ids.js';
import { charactersOf } from '../contents/look-ups/characters.js';
import { scenesAsPlayed } from '../contents/look-ups/missions.js';
import { namesNear, unknownSubject } from '../contents/look-ups/near-names.js';
import { noteBeneath, noteHistoryOf, noteOf, type NoteField } from '../contents/look-ups/notes.js';
import type { Db, Store } from '../db/store.js';
import type { ChangeReport } from '../history/commit.js';
import { transact, type Guard, type Numbered } from '../history/transact.js';
import { SheetMemory, type Origin } from '../import/sheets/memory.js';
import { SheetMerge, type HeldCell, type SheetChoices, type SheetReport } from '../import/sheets/merge.js';
import type { Upload } from './import.js';
import { noteSpeller, noteSubjectsOf, noteValueOf, storeNotes, type NoteEdit } from './notes.js';

export interface NotesImport extends Guard, SheetChoices {
  /** For rows that name none. */
  collection?: string | null;
  encoding?: string | null;
}

const FIELDS: Record<NoteSubject, Partial<Record<NoteColumn, NoteField>>> = {
  scene: { description: 'SCENE_DESCRIPTION', mission: 'SCENE_MISSION' },
  model: { character: 'MODEL_CHARACTER', description: 'MODEL_DESCRIPTION' },
  key: { speaker: 'LINE_SPEAKER' },
};

const MOST_SEARCHES = 100;

/** Where no collection is named, the one game that has files is meant. */
function collectionFor(db: Db, name: string | null | undefined, place: InputErrorPlace): Collection {
  const named = name ? findCollection(db, name) : undefined;
  if (named?.game) return named;
  if (name) throw new InputError('NOT_FOUND', `No game or mod is called "${name}".`, place);
  const games = gamesWithFiles(db);
  if (games[0] && games.length === 1) return games[0];
  const message = `Add a column "collection" that says which game or mod the sheet is for${games.length > 0 ? `: ${games.map((game) => game.name).join(', ')}` : ''}.`;
  throw new InputError('AMBIGUOUS', message, { file: place.file, field: ['collection'] });
}

/** What sheets do to the notes of one collection. */
class NotePlan {
  readonly edits = new Map<string, NoteEdit>();
  readonly warnings: Diagnostic[] = [];
  private readonly typed = new Map<string, { value: string; place: InputErrorPlace }>();
  private readonly known: ReturnType<typeof noteSubjectsOf>;
  private readonly spell: ReturnType<typeof noteSpeller>;
  /** The export shows the game's own title where nobody has set another. */
  private readonly gameMissions: Map<string, string | null>;
  /** Those that the collection had before the sheets, by their names in lower case. */
  private characters: Map<string, string> | undefined;
  private readonly met = new Set<string>();

  constructor(
    private readonly db: Db,
    readonly collection: Collection,
    private readonly merge: SheetMerge,
  ) {
    this.known = noteSubjectsOf(db, collection);
    this.spell = noteSpeller(db, collection);
    this.gameMissions = new Map(
      scenesAsPlayed(db, collection).flatMap(({ name, mission, ownMission }) =>
        ownMission ? [] : [[name, mission] as const],
      ),
    );
  }

  /** Undefined, with a warning, for a row that names what the collection lacks. */
  subjectOf({ about, subject: typed, scene, place: { file, line } }: NoteRow): string | undefined {
    const { known } = this;
    const realName = (name: string): string =>
      sceneNamesFor(name).find((real) => known.scene.has(real)) ?? name;
    const subject = about === 'scene' ? realName(typed) : typed;
    const named = [
      ...(about === 'key' && scene ? [['scene', realName(scene)] as const] : []),
      [about, subject] as const,
    ];
    const [noun, name] = named.find(([noun, name]) => !known[noun].has(name)) ?? [];
    if (!noun || !name) return subject;
    const others = this.warnings.length < MOST_SEARCHES ? known[noun] : [];
    const message = `${unknownSubject(this.collection.name, noun, name, others)} The row is left out.`;
    this.warnings.push({ severity: 'WARNING', code: 'UNKNOWN_NAME', message, file, line });
  }

  /** A new name makes a new character, which a typing slip was not meant to. */
  private meet(name: string, { file, line }: InputErrorPlace): void {
    this.characters ??= new Map(
      charactersOf(this.db, this.collection).map((own) => [own.name.toLowerCase(), own.name]),
    );
    if (
      !name ||
      this.characters.has(name.toLowerCase()) ||
      this.met.has(name) ||
      this.met.size >= MOST_SEARCHES
    )
      return;
    this.met.add(name);
    const near = namesNear(name, [...this.characters.keys()]).map((own) => this.characters?.get(own));
    const message = `"${name}" becomes a new character. Near names: ${near.join(', ')}.`;
    if (near.length > 0)
      this.warnings.push({ severity: 'WARNING', code: 'UNKNOWN_NAME', message, file, line });
  }

  private held(field: NoteField, subject: string): HeldCell {
    const { db, collection } = this;
    const note = noteOf(db, collection, field, subject) ?? '';
    const builtIn = (): string | null => {
      const first = noteHistoryOf(db, collection, [field], [subject], -1).at(-1);
      return first ? first.before : note;
    };
    return {
      value: this.spell(field, note) || (field === 'SCENE_MISSION' && this.gameMissions.get(subject)) || '',
      isGames: () =>
        note === ((collection.base ? noteBeneath(db, collection, field, subject) : builtIn()) ?? ''),
    };
  }

  apply({ about, cells, place }: NoteRow, subject: string, origin: Origin): void {
    const wishes = cells.map((cell) => {
      const field = FIELDS[about][cell.column] as NoteField;
      const [held, value] = [this.held(field, subject), this.spell(field, noteValueOf(field, cell.value))];
      const verdict = value === held.value ? 'NONE' : this.merge.verdictOn(origin, cell, held);
      if (verdict !== 'NONE' && cell.damage) throw new InputError('BAD_ROW', cell.damage);
      const [id, isTyped] = [`${field} ${subject}`, !origin.wasExported(cell)];
      const rival = this.typed.get(id);
      if (isTyped && rival && rival.value !== value)
        throw new InputError(
          'BAD_ROW',
          `Row ${rival.place.line}${rival.place.file === place.file ? '' : ` of ${rival.place.file}`} gives "${subject}" another ${cell.column}. Make the two agree, or take one out.`,
        );
      return { id, isTyped, cell, field, held, value, verdict };
    });
    for (const { id, isTyped, cell, field, held, value, verdict } of wishes) {
      if (isTyped) this.typed.set(id, { value, place });
      origin.noteRead(cell, value);
      const takes = (): boolean =>
        this.merge.takes(place, this.collection.name, `${subject}, ${cell.column}`, held.value, value);
      if (verdict !== 'CHANGE' && !(verdict === 'CLASH' && takes())) continue;
      this.edits.set(id, { field, subject, value });
      if (field === 'LINE_SPEAKER' || field === 'MODEL_CHARACTER') this.meet(value, place);
    }
  }
}

/** Merges sheets of descriptions, missions, characters and speakers, as one change. An emptied cell clears its note. */
export async function importNotes(
  store: Store,
  files: readonly Upload[],
  request: NotesImport,
): Promise<ChangeReport & SheetReport & Numbered> {
  const sheets: (Rows<NoteRow> & { address: string })[] = [];
  for (const file of files)
    sheets.push({ ...rowsOfSheet(await openSheet(file, request.encoding), noteSheet), address: file.name });
  return transact(store, `notesImport from ${baseNameOf({ path: files[0]?.name ?? '' })}`, request, (tx) => {
    const merge = new SheetMerge(request);
    const plans = new Map<string, NotePlan>();
    const memories = sheets.flatMap(({ address, rows: all, errors }) => {
      merge.reject(errors);
      return groupBy(all, ({ collection }) => collection ?? request.collection).map(([name, rows]) => {
        const collection = collectionFor(tx, name, rows[0]?.place ?? {});
        const plan = plans.get(collection.name) ?? new NotePlan(tx, collection, merge);
        plans.set(collection.name, plan);
        const found = rows.flatMap((row) => {
          const subject = plan.subjectOf(row);
          // A row that was copied to another name has a stamp that is not its own.
          const stamp = row.stamp && wasExported(row.stamp, row.about, subject ?? '') ? row.stamp : undefined;
          return subject ? { row, subject, stamp, id: `${row.about} ${subject}`, cells: row.cells } : [];
        });
        const memory = new SheetMemory(tx, collection, address, found, request.allCells);
        for (const own of found)
          merge.attempt(own.row.place, () => plan.apply(own.row, own.subject, memory.originOf(own)));
        return memory;
      });
    });
    const merged = merge.finish();
    const changed = [...plans.values()]
      .map(({ collection, edits }) => ({
        id: collection.name,
        changes: storeNotes(tx, collection, [...edits.values()]),
      }))
      .filter(({ changes }) => changes.length > 0);
    for (const memory of memories) memory.store(tx);
    const warnings = [...sheets, ...plans.values(), merged].flatMap((own) => own.warnings);
    return { ...merged, changed, warnings };
  });
}
