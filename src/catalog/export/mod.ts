import { isError, type Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { stemOf } from '../../scenes/scene-file.js';
import type { StoredFile } from '../assets.js';
import { requireCollection, type Collection } from '../collections.js';
import { layersOf, type CurrentFile } from '../current-files.js';
import type { Db } from '../database/store.js';
import { diagnosticsOf } from '../look-ups/history.js';
import { SAN_ANDREAS_SCENES } from '../seed.js';
import { lastArchiveOf, noArchive } from './archive.js';
import { changeFinder, type Changes } from './changes.js';
import { currentEntries, importedEntries } from './entries.js';
import type { Export } from './export.js';
import { gta4Note, sanAndreasNote } from './install-notes.js';
import { outputOf, safeFileName, type Output } from '../../disk/output.js';
import { storedOutput } from './stored-output.js';
import { entryNameOf, packArchive } from './pack.js';

const EPISODES: Partial<Record<string, string>> = { tlad: 'TLAD', tbogt: 'TBoGT' };

const textOutputs = (db: Db, folder: string, texts: CurrentFile[]): Output[] =>
  texts.map((file) => storedOutput(db, `${folder}/${safeFileName(file.slot)}`, file));

function missingScenes(entries: readonly StoredFile[]): Diagnostic[] {
  const held = new Set(entries.map(({ slot }) => stemOf(slot)));
  const missing = SAN_ANDREAS_SCENES.map(({ name }) => name).filter((name) => !held.has(name));
  if (missing.length === 0) return [];
  const message = `The archive lacks ${missing.length} of the game's ${SAN_ANDREAS_SCENES.length} scenes, such as "${missing[0]}", and the game will not find them while this mod is installed. Unless that is meant, import the game's own cuts.img and export again.`;
  return [{ severity: 'WARNING', code: 'SCENES_MISSING', message }];
}

async function sanAndreasMod(
  db: Db,
  collection: Collection,
  name: string,
  { texts }: Changes,
): Promise<Export> {
  // The game's archive is whole; one that came with the mod may not be.
  const layers = layersOf(collection);
  const archive = await lastArchiveOf(db, layers.toReversed(), ['CUTSCENES']);
  if (!archive) throw noArchive(collection);
  const own =
    archive.collectionName === collection.name
      ? null
      : await lastArchiveOf(db, [collection.name], ['CUTSCENES']);
  const entries = await currentEntries(db, collection, layers, archive, own);

  const stock = new Set((await importedEntries(db, archive)).map(({ slot, sha256 }) => `${slot} ${sha256}`));
  const changed = [...entries.filter(({ slot, sha256 }) => !stock.has(`${slot} ${sha256}`)), ...texts];
  const folder = `modloader/${name}`;
  return {
    outputs: [
      ...packArchive(db, `${folder}/anim/cuts.img`, 2, entries),
      ...textOutputs(db, `${folder}/text`, texts),
      outputOf(
        'INSTALL.txt',
        sanAndreasNote(
          name,
          changed.map(({ slot }) => slot),
        ),
      ),
    ],
    diagnostics: missingScenes(entries),
  };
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
  const changes = changeFinder(db, [collection])(collection);
  const { outputs, diagnostics } =
    collection.game === 'GTA4'
      ? { outputs: gta4Mod(db, collection, name, changes), diagnostics: [] }
      : await sanAndreasMod(db, collection, name, changes);
  const changedAssets = [...new Set(changes.scenes.map((file) => file.assetId))];
  return {
    outputs,
    diagnostics: [
      ...diagnostics,
      ...diagnosticsOf(db, changedAssets)
        .filter(isError)
        .map(({ assetId: _, ...error }) => error),
    ],
  };
}
