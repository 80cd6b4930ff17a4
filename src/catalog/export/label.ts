// What a source and an installable mod carry beside their files, so that all of the mod comes back from either.
import { posix } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { outputOf, safeFileName, type Output } from '../../disk/output.js';
import { codesIn, sameCodes } from '../../formats/gxt/differences.js';
import {
  MANIFEST_NAME,
  MANIFEST_NOTES,
  printManifest,
  STAMP_NAME,
  type Manifest,
} from '../../formats/mod-source/manifest.js';
import { printChangeList } from '../../render/change-list.js';
import { changesScript } from '../../scenes/scene-file.js';
import { contentHashOf, type StoredFile } from '../contents/assets.js';
import { gameCollectionOf, raisedLimitsOf, type Collection } from '../contents/collections.js';
import { splitModPath } from '../contents/mod-paths.js';
import { gameFilesOfScene } from '../contents/overlay.js';
import { gameTextOf } from '../contents/text/game-text.js';
import { sha256Of } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import type { Field } from '../history/values.js';
import { changeListOf } from '../mods/change-list.js';
import { pathOf } from '../mods/file-parts.js';
import { keyOf, partsToJson, type Part } from '../mods/part.js';
import { signatureOf } from '../mods/parts.js';
import { changedFilesOf, scenePartOf } from '../mods/scene-parts.js';
import { textPartOf } from '../mods/text-parts.js';
import type { ModContents } from './contents.js';
import type { ExportedExchange, ExportedFile } from './format.js';

export function requireModName(name: string): string {
  if (/^\w[\w .-]{0,63}$/.test(name) && safeFileName(name, 'win32') === name) return name;
  const message = `${JSON.stringify(name.slice(0, 80))} cannot name a mod: use up to 64 letters, digits, spaces, _, - and dots, as for a Windows folder.`;
  throw new InputError('INVALID_VALUE', message, { field: ['name'] });
}

/** For a file of ours. The mod's own file of that name comes first. */
export function freePath(wanted: string, others: readonly Pick<Output, 'path'>[]): string {
  const taken = new Set(others.map(({ path }) => path.toLowerCase()));
  let path = wanted;
  for (let number = 2; taken.has(path.toLowerCase()); number++)
    path = wanted.replace(/(\.\w+)$/, `-${number}$1`);
  return path;
}

export function manifestOf(
  collection: Collection,
  name: string,
  { parts, removedScenes, texts }: ModContents,
): Partial<Manifest> {
  const values = (field: Field): Record<string, string> =>
    Object.fromEntries(
      parts.flatMap((part) =>
        part.type === 'value' && part.field === field ? [[part.name, part.value]] : [],
      ),
    );
  const removedLines = texts.map(({ language, over }) => [
    language,
    (over?.lines ?? []).flatMap(({ table, key, codes }) => (codes ? [] : [`${table} ${key}`])),
  ]) satisfies [string, string[]][];
  const filled = <Value extends object>(entries: (readonly [string, Value])[]): Record<string, Value> =>
    Object.fromEntries(entries.filter(([, value]) => Object.keys(value).length > 0));
  return {
    format: 2,
    name,
    game: gameCollectionOf(collection),
    removedScenes,
    removedLines: filled(removedLines),
    fonts: values('FONT'),
    limits: raisedLimitsOf(collection) as Manifest['limits'],
    notes: filled(Object.entries(MANIFEST_NOTES).map(([key, field]) => [key, values(field)] as const)),
  };
}

export function changeListOutput(
  db: Db,
  collection: Collection,
  name: string,
  { parts }: ModContents,
  beside: readonly Output[],
): Output {
  const listed = parts.filter((part) => part.type !== 'file' || splitModPath(pathOf(part)).area !== 'source');
  return outputOf(
    freePath('CHANGES.txt', beside),
    printChangeList(name, changeListOf(db, collection, listed)),
  );
}

/**
 * A mod's parts as reading its installable form would give them: made on today's game. A change that this game has too
 * does not show there, and must not count as taken away when the folder comes back.
 */
export function partsAsShipped(
  db: Db,
  mod: Collection,
  { parts, scenes, sceneFiles, texts }: ModContents,
): Part[] {
  const asShipped = (part: Part): Part | undefined => {
    if (part.type === 'scene' && scenes.includes(part)) {
      const games = gameFilesOfScene(db, mod, part.name);
      const loaded = [...sceneFiles, ...changedFilesOf(db, part).filter(changesScript)];
      const files = part.files.flatMap(({ slot, path }) => {
        const [file, base = null] = [
          loaded.find((own) => own.slot === slot),
          games.find((own) => own.slot === slot)?.sha256,
        ];
        return file ? [{ ...file, path, base, laidOver: base }] : [];
      });
      return scenePartOf(part.name, files);
    }
    const over = part.type === 'text' && texts.find(({ language }) => language === part.name)?.over;
    const games = over && gameTextOf(db, mod, part.name);
    if (!games) return part;
    const lines = over.lines.map((line) => ({ ...line, base: codesIn(games.gxt, line) }));
    return textPartOf(part.name, {
      file: null,
      lines: lines.filter(({ codes, base }) => !sameCodes(codes, base)),
    });
  };
  return mod.base
    ? parts.flatMap((part) => asShipped(part) ?? []).filter((part) => signatureOf(db, mod, part) !== null)
    : parts;
}

/** The manifest and the stamp, in `folder`, and what the catalog remembers of them. */
export function labelled(
  db: Db,
  collection: Collection,
  folder: string,
  manifest: Partial<Manifest>,
  { parts }: Pick<ModContents, 'parts'>,
): { outputs: ExportedFile[]; exchange: ExportedExchange } {
  const mark = sha256Of(
    Buffer.from(JSON.stringify(parts.map((part) => [keyOf(part), signatureOf(db, collection, part)]))),
  ).slice(0, 16);
  const own = (name: string, text: string): ExportedFile => ({
    ...outputOf(posix.join(folder, name), text),
    collection: collection.name,
  });
  return {
    outputs: [own(MANIFEST_NAME, printManifest(manifest)), own(STAMP_NAME, `${mark}\n`)],
    exchange: {
      collectionName: collection.name,
      kind: 'MOD',
      mark,
      path: posix.join(folder, MANIFEST_NAME),
      contents: partsToJson(parts),
    },
  };
}

/** So that these are not taken for the game's, should they be copied into it. */
export function shipped(
  db: Db,
  { name: collectionName }: Collection,
  files: readonly StoredFile[],
): ExportedExchange[] {
  return files.map((file) => ({ collectionName, kind: 'SHIPPED', mark: contentHashOf(db, file) }));
}
