import { updateRow } from '../formats/records/row-patches.js';
import { fieldsOf, type Values } from '../formats/records/record-kind.js';
import { removeLine, type LinePatch } from '../formats/text/patch.js';
import { allRows, type PlacedRow } from './records.js';
import type { Scene } from './scene.js';

export interface SubjectReference {
  field: string;
  /** Counted from 0, however the row counts. */
  subject: number;
  firstSubject: number;
}

/** The cast members that a row refers to. One less than the first number means "none". */
export function referencesIn({ kind, values }: PlacedRow): SubjectReference[] {
  return fieldsOf(kind).flatMap(([field, { firstSubject }]) =>
    firstSubject === undefined
      ? []
      : [{ field, subject: Number(values[field]) - firstSubject, firstSubject }],
  );
}

/** Renumbers every reference in a part. Rows that refer to a subject mapped to null are removed. */
export function renumberSubjects(
  scene: Scene,
  part: number,
  renumber: (subject: number) => number | null,
): LinePatch[] {
  const { cut } = scene;
  if (!cut) return [];
  return allRows(scene)
    .filter((row) => row.part === part)
    .flatMap((row) => {
      const changes: Values = {};
      for (const { field, subject, firstSubject } of referencesIn(row)) {
        const renumbered = subject < 0 ? subject : renumber(subject);
        if (renumbered === null) return [removeLine(row.at)];
        changes[field] = renumbered + firstSubject;
      }
      return updateRow(cut.file, row.kind, row, changes);
    });
}
