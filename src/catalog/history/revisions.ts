import type { TextLine } from '../../formats/gxt/edit.js';
import { gxtFile } from '../../kinds/gxt.js';
import type { Difference } from '../../scenes/compare/difference.js';
import { findAsset, type Asset, type OwnFile, type RevisionKey } from '../contents/assets.js';
import { sameLine } from '../contents/text/own-text.js';
import { linesAt, rememberLines, type OwnLine } from '../contents/text/stored-lines.js';
import { sha256Of, storeBlob } from '../db/blobs.js';
import { advanceAsset, insertAsset, replaceLineEdit } from '../db/sql/assets.js';
import { revisionsBetween } from '../db/sql/history.js';
import { insertRows, type NewRow } from '../db/sql/insert-rows.js';
import type { Db } from '../db/store.js';
import type { Provenance } from './commit.js';
import type { Tx } from './transact.js';

interface RevisionContents extends Provenance {
  name: string;
  files: readonly OwnFile[];
  differences: readonly Difference[];
  hidesGame?: boolean;
  lines?: readonly OwnLine[];
}

export function ensureAsset(tx: Db, collection: string, kind: string, name: string): Asset {
  return findAsset(tx, collection, kind, name) ?? (insertAsset(tx, collection, kind, name)[0] as Asset);
}

const spelling = ({ table, key }: TextLine): string => `${table} ${key}`;

/** Only what differs from the revision before is stored. The digest is made from that one's, so it costs as little. */
function lineEditsFor(
  tx: Db,
  { id: assetId, revision: number }: Asset,
  lines: readonly OwnLine[],
): { edits: Omit<NewRow<'LineEdit'>, keyof RevisionKey>[]; linesDigest: string | null } {
  const [{ linesDigest: before = null } = {}] = revisionsBetween(tx, assetId, number, number);
  const earlier = new Map(linesAt(tx, { assetId, number }, before).map((line) => [spelling(line), line]));
  const set = lines.filter((line) => {
    const old = earlier.get(spelling(line));
    earlier.delete(spelling(line));
    return !old || (old !== line && !sameLine(old, line));
  });
  const edits = [
    ...set.map(({ table, key, codes, base }) => ({
      table,
      key,
      codes: JSON.stringify(codes),
      base: JSON.stringify(base),
    })),
    ...Array.from(earlier.values(), ({ table, key }) => ({ table, key, codes: null, base: null })),
  ];
  if (lines.length === 0) return { edits, linesDigest: null };
  const linesDigest =
    edits.length === 0 && before ? before : sha256Of(Buffer.from(JSON.stringify([before, edits])));
  rememberLines(linesDigest, lines);
  return { edits, linesDigest };
}

/** Gives the asset as it then is. */
export function addRevision(tx: Tx, asset: Asset, contents: RevisionContents): Asset {
  const { name, files, kind, hidesGame = false, lines = [] } = contents;
  const key = { assetId: asset.id, number: asset.revision + 1 };
  const parent = contents.parent ?? (asset.revision > 0 ? { ...key, number: asset.revision } : undefined);
  const { edits = [], linesDigest = null } =
    asset.kind === gxtFile.assetKind ? lineEditsFor(tx, asset, lines) : {};
  insertRows(tx.sql, 'Revision', [
    {
      ...key,
      changeNumber: tx.change.touch(asset.collectionName),
      name,
      kind,
      parentAssetId: parent?.assetId,
      parentNumber: parent?.number,
      hidesGame,
      summary: kind === 'IMPORT' ? 'import' : tx.change.summary,
      differences: JSON.stringify(contents.differences),
      createdAt: new Date().toISOString(),
      linesDigest,
    },
  ]);
  for (const { bytes } of files) if (bytes) storeBlob(tx.sql, bytes);
  insertRows(
    tx.sql,
    'RevisionFile',
    files.map(({ slot, name, size, sha256, path, base, laidOver, awaitsGame }) => ({
      ...key,
      ...{ slot, name, size, sha256, path, base, laidOver },
      awaitsGame: awaitsGame && base === null,
    })),
  );
  for (const edit of edits) replaceLineEdit(tx, key.number, asset.id, edit.key, edit.table);
  insertRows(
    tx.sql,
    'LineEdit',
    edits.map((edit) => ({ ...key, ...edit })),
  );

  const deleted = files.length + lines.length === 0;
  advanceAsset(tx, name, key.number, deleted, asset.id);
  return { ...asset, name, revision: key.number, deleted };
}
