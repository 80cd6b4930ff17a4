import { isError } from '../../formats/diagnostic.js';
import { InputError } from '../../formats/input-error.js';
import type { AssetKind } from '../assets.js';
import { requireCollection, type Collection } from '../collections.js';
import { currentFiles, layersOf, type CurrentFile } from '../current-files.js';
import type { Db } from '../database/store.js';
import { diagnosticsOf } from '../look-ups/history.js';
import { lastArchiveOf, noArchive, rebuildArchive } from './archive.js';
import type { Export } from './export.js';
import { gta4Note, sanAndreasNote } from './install-notes.js';
import { outputOf, safeFileName, storedOutput, type Output } from './output.js';
import { entryNameOf, packArchive } from './pack.js';

interface Changes {
  scenes: CurrentFile[];
  texts: CurrentFile[];
  names: string[];
}

const EPISODES: Partial<Record<string, string>> = { tlad: 'TLAD', tbogt: 'TBoGT' };

/** What differs from the files imported into the game's own collection. */
export async function changesOf(db: Db, collection: Collection): Promise<Changes> {
  const imported = await db.prisma.importedFile.findMany({
    where: { collectionName: collection.base ?? collection.name },
  });
  const stock = new Map(imported.map(({ slot, sha256 }) => [slot, sha256]));
  const changed = (kind: AssetKind): CurrentFile[] =>
    [...currentFiles(db, layersOf(collection), kind).values()].filter(
      (file) => stock.get(file.slot) !== file.sha256,
    );
  const [scenes, texts] = [changed('SCENE'), changed('GXT')];
  return { scenes, texts, names: [...scenes, ...texts].map((file) => file.slot) };
}

const textOutputs = (db: Db, folder: string, texts: CurrentFile[]): Output[] =>
  texts.map((file) => storedOutput(db, `${folder}/${safeFileName(file.slot)}`, file));

async function sanAndreasMod(
  db: Db,
  collection: Collection,
  name: string,
  changes: Changes,
): Promise<Output[]> {
  // The game's archive is whole; one that came with the mod may not be.
  const archive = await lastArchiveOf(db, layersOf(collection).reverse(), ['CUTSCENES']);
  if (!archive) throw noArchive(collection);
  const folder = `modloader/${name}`;
  return [
    ...(await rebuildArchive(db, collection, archive, `${folder}/anim/cuts.img`)),
    ...textOutputs(db, `${folder}/text`, changes.texts),
    outputOf('INSTALL.txt', sanAndreasNote(name, changes.names)),
  ];
}

function gta4Mod(db: Db, collection: Collection, name: string, { scenes, texts, names }: Changes): Output[] {
  if (names.length === 0) {
    throw new InputError(
      'NOTHING_CHANGED',
      `Nothing in "${collection.name}" differs from the game's files, so there is no mod to make.`,
    );
  }
  const episode = EPISODES[collection.base ?? collection.name];
  const entries = scenes.map((file) => ({ ...file, name: entryNameOf(file) }));
  return [
    ...(entries.length > 0
      ? packArchive(db, `update/${name}/${episode ?? 'IV'}/${name}.img`, 3, entries)
      : []),
    ...textOutputs(db, `update/${episode ? `${episode}/` : ''}common/text`, texts),
    outputOf('INSTALL.txt', gta4Note(name, episode ? `${episode}\\` : '', names)),
  ];
}

function requireModName(name: string): string {
  if (/^\w[\w .-]{0,63}$/.test(name) && safeFileName(name, 'win32') === name) return name;
  const message = `${JSON.stringify(name.slice(0, 80))} cannot name a mod: use up to 64 letters, digits, spaces, _, - and dots, as for a Windows folder.`;
  throw new InputError('INVALID_VALUE', message, { field: ['name'] });
}

/** A folder to drop into the game, with an install note. */
export async function exportMod(db: Db, collectionName: string, modName?: string): Promise<Export> {
  const collection = await requireCollection(db, collectionName);
  const name = requireModName(modName ?? collection.name);
  if (collection.game !== 'SAN_ANDREAS' && collection.game !== 'GTA4') {
    throw new InputError(
      'WRONG_GAME',
      'Mods can be made for San Andreas and GTA IV. Export this collection as img or as files.',
    );
  }
  const changes = await changesOf(db, collection);
  const outputs =
    collection.game === 'GTA4'
      ? gta4Mod(db, collection, name, changes)
      : await sanAndreasMod(db, collection, name, changes);
  return {
    outputs,
    errors: diagnosticsOf(
      db,
      changes.scenes.map((file) => file.assetId),
    ).filter(isError),
  };
}
