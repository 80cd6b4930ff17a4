import { sameCodes } from '../../../formats/gxt/differences.js';
import type { Gxt } from '../../../formats/gxt/document.js';
import type { TextLine } from '../../../formats/gxt/edit.js';
import { idOfKey } from '../../../formats/gxt/look-up.js';
import type { RevisionKey } from '../assets.js';
import { sha256Of } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { latestLineEdits } from '../../db/sql/assets.js';
import { insertRows } from '../../db/sql/insert-rows.js';

/** Tells one string of a text from the others, whether its key goes by name or by hash. */
export function placeOfLine(gxt: Gxt, { table, key }: Omit<TextLine, 'codes'>): string {
  return `${table} ${idOfKey(gxt, key)}`;
}

const spelling = ({ table, key }: TextLine): string => `${table} ${key}`;

/** The lines that lie over a GXT at a revision. */
export function linesAt(db: Db, { assetId, number }: RevisionKey): TextLine[] {
  return latestLineEdits(db, assetId, number).flatMap(({ table, key, codes }) =>
    codes === null ? [] : [{ table, key, codes: JSON.parse(codes) as TextLine['codes'] }],
  );
}

export function digestOfLines(lines: readonly TextLine[]): string | null {
  if (lines.length === 0) return null;
  return sha256Of(
    Buffer.from(
      lines
        .map((line) => `${spelling(line)} ${line.codes?.join()}`)
        .sort()
        .join('\n'),
    ),
  );
}

/** Makes these the lines of a new revision. Only what differs from the revision before is stored. */
export function storeLines(tx: Db, revision: RevisionKey, lines: readonly TextLine[]): void {
  const earlier = new Map(linesAt(tx, revision).map((line) => [spelling(line), line]));
  const edits = lines.flatMap((line) => {
    const old = earlier.get(spelling(line));
    earlier.delete(spelling(line));
    return old && sameCodes(old.codes, line.codes) ? [] : [{ ...line, codes: JSON.stringify(line.codes) }];
  });
  const drops = Array.from(earlier.values(), (line) => ({ ...line, codes: null }));
  insertRows(
    tx.sql,
    'LineEdit',
    [...edits, ...drops].map(({ table, key, codes }) => ({ ...revision, table, key, codes })),
  );
}

/** Those that subtitles use, and those that were set. */
export async function knownKeys({ prisma }: Db): Promise<string[]> {
  const used = await prisma.subtitle.groupBy({ by: ['lowerKey'] });
  const set = await prisma.lineEdit.groupBy({ by: ['key'] });
  // Release 0.1.0 stored whole files, and so has the key only in its words.
  const worded = await prisma.revision.findMany({
    where: { summary: 'textSet', linesDigest: null },
    select: { changes: true },
  });
  return [
    ...used.map(({ lowerKey }) => lowerKey),
    ...set.map(({ key }) => key),
    ...worded.flatMap(({ changes }) => (JSON.parse(changes) as string[])[0]?.split(' ')[0] ?? []),
  ];
}
