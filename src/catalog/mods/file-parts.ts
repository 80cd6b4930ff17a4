import { count } from '../../core/wording.js';
import { gxtFile } from '../../kinds/gxt.js';
import { STANDALONE_KINDS, standaloneKindOf } from '../../kinds/index.js';
import type { Sides } from '../../scenes/compare/difference.js';
import { mapThree, onlyChange } from '../../scenes/merge/three-way.js';
import { bytesOf, ownFileOf, PLAIN_KIND, type OwnFile, type StoredFile } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { gameFilesOf } from '../contents/game-files.js';
import { modPathOf, splitModPath } from '../contents/mod-paths.js';
import { overlayOf } from '../contents/overlay.js';
import type { Db } from '../db/store.js';
import { kindOfDifference, type FilePart, type PartDifference, type PartType } from './part.js';

const ASSET_KINDS = [
  ...STANDALONE_KINDS.flatMap((kind) => (kind === gxtFile ? [] : [kind.assetKind])),
  PLAIN_KIND,
];

export function filePartOf(assetKind: string, name: string, file: OwnFile): FilePart {
  return { type: 'file', name, assetKind, file: ownFileOf(file, { path: file.path }) };
}

export const pathOf = ({ assetKind, file }: FilePart): string => modPathOf(assetKind, file);

export function describeStored({ name, size, sha256 }: StoredFile): string {
  return `${name}, ${count(size, 'byte')}, SHA-256 ${sha256.slice(0, 12)}`;
}

/** For a file of which nothing finer can be said. At least one side has it. */
export function fileDifference(name: string, before?: string, after?: string): Omit<PartDifference, 'type'> {
  const sides = { before: before ?? null, after: after ?? null } as Sides<string>;
  return {
    name,
    kind: kindOfDifference(before, after),
    differences: [{ record: 'file', ...sides }],
    diff: `Binary files ${before ? `a/${before}` : '/dev/null'} and ${after ? `b/${after}` : '/dev/null'} differ\n`,
  };
}

function compare(
  db: Db,
  like: FilePart,
  before?: FilePart,
  after?: FilePart,
): Omit<PartDifference, 'type'> | null {
  const [was, is] = [before, after].map((part) => part && splitModPath(pathOf(part)).below);
  if (before?.file.sha256 === after?.file.sha256 && was === is) return null;
  const whole = fileDifference(is ?? was ?? like.name, was, is);
  const [old, now] = [before, after].map((part) => part && (() => bytesOf(db, part.file)));
  const finer = standaloneKindOf(like.assetKind)?.compare?.(old?.(), now?.()) ?? [];
  const isWholeNews = finer.length === 0 || !before || !after;
  return { ...whole, differences: [...(isWholeNews ? whole.differences : []), ...finer] };
}

function heldBy(db: Db, { name }: Collection): FilePart[] {
  return ASSET_KINDS.flatMap((kind) =>
    Array.from(overlayOf(db, [name], kind).values(), (file) => filePartOf(kind, file.assetName, file)),
  );
}

/** A mod's file takes the place of its game's, whatever that holds. */
export const fileParts: PartType<FilePart, FilePart | undefined> = {
  heldBy,

  editedIn(db, game) {
    const came = new Map(ASSET_KINDS.map((kind) => [kind, gameFilesOf(db, game.name, kind)]));
    return heldBy(db, game).filter(
      ({ assetKind, file }) => came.get(assetKind)?.get(file.slot)?.sha256 !== file.sha256,
    );
  },

  signatureOf: (_db, _collection, part) =>
    splitModPath(pathOf(part)).area === 'extracted' ? null : `${pathOf(part)} ${part.file.sha256}`,

  viewOf: (_db, _collection, part) => part,

  asMade: (_db, _collection, part) => [undefined, part],

  compare,

  merge(tx, _, merger, sides, like) {
    const { base, a, b } = sides;
    const kind = standaloneKindOf(like.assetKind);
    merger.within = splitModPath(pathOf(like)).below;
    const isSame = (x?: FilePart, y?: FilePart): boolean => x?.file.sha256 === y?.file.sha256;
    const clear = onlyChange(sides, isSame);
    if (!a || !b)
      return clear
        ? clear.value
        : sides[
            merger.conflict(
              'the file',
              mapThree(sides, (part) => (part ? describeStored(part.file) : null)),
            )
          ];
    const { path } = (base && pathOf(base) === pathOf(a) ? b : a).file;
    const bytes = clear
      ? undefined
      : kind?.merge?.(
          merger,
          mapThree(sides, (part) => part && bytesOf(tx, part.file)),
        );
    const file = bytes
      ? ownFileOf({ name: a.file.name, slot: a.file.slot, bytes })
      : (merger.settle(
          'the file',
          mapThree(sides, (part) => part?.file),
          describeStored,
          (x, y) => x.sha256 === y.sha256,
        ) as OwnFile);
    return filePartOf(like.assetKind, like.name, { ...file, path });
  },

  store(tx, collection, { before, after, kind, parent }, like) {
    const { differences = [] } = compare(tx, like, before, after) ?? {};
    const { assetKind, name } = like;
    return {
      kind,
      parent,
      collection: collection.name,
      assetKind,
      name,
      file: after?.file ?? null,
      differences,
    };
  },
};
