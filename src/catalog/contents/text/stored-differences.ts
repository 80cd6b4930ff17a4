import { decodeString } from '../../../formats/gxt/text.js';
import { gxtFile } from '../../../kinds/gxt.js';
import type { Difference } from '../../../scenes/compare/difference.js';
import { assetWithId } from '../../db/sql/assets.js';
import type { Db } from '../../db/store.js';
import { findCollection, fontsInUse } from '../collections.js';
import { textSourcesOf } from './game-text.js';

/** Reads the codes of a file's lines under the font map that its language has today. Undefined if there is none. */
function readerFor(db: Db, assetId: number): ((codes: string) => string) | undefined {
  const [asset] = assetWithId(db, assetId);
  const collection = asset && findCollection(db, asset.collectionName);
  if (!collection) return undefined;
  // A .fxt has no language of its own.
  const language = asset.kind === gxtFile.assetKind ? asset.name : 'american';
  const text =
    fontsInUse(db, collection)[language] &&
    textSourcesOf(db, collection).findLast((source) => source.language === language);
  if (!text) return undefined;
  return (codes) =>
    decodeString(
      text.gxt,
      language,
      codes.split('').map((code) => code.charCodeAt(0)),
    ).raw;
}

/** A revision's differences. A translation is often imported first, and given its font map afterwards. */
export function parseDifferences(db: Db, assetId: number, json: string): Difference[] {
  const differences = JSON.parse(json) as Difference[];
  const read = differences.some((difference) => 'codes' in difference) && readerFor(db, assetId);
  if (!read) return differences;
  return differences.map((difference) => {
    if (difference.record !== 'text' || !difference.codes) return difference;
    const [before, after] = difference.codes.map((codes) => codes && read(codes));
    return { ...difference, before, after } as Difference;
  });
}
