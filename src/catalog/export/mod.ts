import { type Diagnostic, isError } from '../../core/diagnostic.js';
import { episodeIn, GAMES, type ModPlaces, type ModShipping } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { outputOf, safeFileName } from '../../disk/output.js';
import { STOCK_FONT_MAP } from '../../formats/gxt/font-map.js';
import type { Collection } from '../../generated/prisma/client.js';
import type { Fonts } from '../../kinds/kind.js';
import { type NamedFile, type SceneFile, stemOf } from '../../scenes/scene-file.js';
import type { StoredFile } from '../contents/assets.js';
import { findCollection, fontsOf, gameCollectionOf } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { diagnosticsOf } from '../contents/look-ups/history.js';
import { type ModContents, modContentsOf } from '../mod-contents.js';
import { layersOf } from '../contents/overlay.js';
import { scriptsOf, scriptWarning } from '../contents/scripts.js';
import { SAN_ANDREAS_SCENES } from '../contents/seed.js';
import { lastArchiveOf, noArchive } from './archive.js';
import { currentEntries, importedEntries } from './entries.js';
import { type ExportedFile, type ExportFormat, fileOutput, soleCollectionOf } from './format.js';
import { gta4Note, type NoteFacts, sanAndreasNote } from './install-notes.js';
import { entryNameOf, packArchive } from './pack.js';

/** What one game's way of installing a mod makes of its contents. */
interface Layout {
  outputs: ExportedFile[];
  diagnostics: Diagnostic[];
  owns: string[];
  note(facts: NoteFacts): string;
}

function textOutputs(db: Db, folder: string, { texts }: ModContents, { name }: Collection): ExportedFile[] {
  return texts.map(({ file }) => fileOutput(db, `${folder}/${safeFileName(file.slot)}`, file, name));
}

function missingScenes(entries: readonly NamedFile[]): Diagnostic[] {
  const held = new Set(entries.map(({ slot }) => stemOf(slot)));
  const missing = SAN_ANDREAS_SCENES.map(({ name }) => name).filter((name) => !held.has(name));
  if (missing.length === 0) return [];
  const message = `The archive lacks ${missing.length} of the game's ${SAN_ANDREAS_SCENES.length} scenes, such as "${missing[0]}", and the game will not find them while this mod is installed. Unless that is meant, import the game's own cuts.img and export again.`;
  return [{ severity: 'WARNING', code: 'SCENES_MISSING', message }];
}

async function wholeArchiveEntries(
  db: Db,
  collection: Collection,
  contents: ModContents,
): Promise<(StoredFile | SceneFile)[]> {
  // The game's archive is whole; one that came with the mod may not be.
  const archive = await lastArchiveOf(db, layersOf(collection).toReversed(), ['CUTSCENES']);
  if (!archive) throw noArchive(collection);
  const changed = new Map(contents.sceneFiles.map((file) => [file.slot, file]));
  const stock = new Map(
    (await importedEntries(db, archive)).toReversed().map((entry) => [entry.slot, entry]),
  );
  const seen = new Set<string>();
  return (await currentEntries(db, collection, contents.overlay, archive, contents.extras)).map((entry) => {
    if (seen.has(entry.slot) || !seen.add(entry.slot) || !contents.overlay.has(entry.slot)) return entry;
    // A file that differs from the game's only in padding is packed as the game has it.
    return { ...(changed.get(entry.slot) ?? stock.get(entry.slot) ?? entry), name: entry.name };
  });
}

async function wholeArchiveLayout(
  db: Db,
  collection: Collection,
  { folder, archive, textFolder }: ModPlaces,
  contents: ModContents,
): Promise<Layout> {
  const { sceneFiles, removed, extras, texts, others } = contents;
  const hasArchive =
    sceneFiles.length + removed.length + extras.length > 0 || texts.length + others.length === 0;
  const entries = hasArchive ? await wholeArchiveEntries(db, collection, contents) : [];
  return {
    outputs: [
      ...(hasArchive ? packArchive(db, archive, 2, entries, collection.name) : []),
      ...textOutputs(db, textFolder, contents, collection),
      ...others.map((file) => fileOutput(db, `${folder}/${file.path}`, file, collection.name)),
    ],
    diagnostics: hasArchive ? missingScenes(entries) : [],
    owns: [folder],
    note: (facts) => sanAndreasNote(facts, hasArchive),
  };
}

function changesLayout(
  db: Db,
  collection: Collection,
  { archive, textFolder }: ModPlaces,
  contents: ModContents,
): Layout {
  const { sceneFiles, texts, removed } = contents;
  if (sceneFiles.length + texts.length === 0)
    throw new InputError(
      'NOTHING_CHANGED',
      `Nothing in "${collection.name}" differs from the game's files, so there is no mod to make.`,
    );
  const episode = episodeIn(gameCollectionOf(collection))?.folder;
  const entries = sceneFiles.map((file) => ({ ...file, name: entryNameOf(file) }));
  const message = `A GTA IV mod can only replace and add scenes, so the game keeps ${shortened(removed, 5).join(', ')}.`;
  return {
    outputs: [
      ...(entries.length > 0 ? packArchive(db, archive, 3, entries, collection.name) : []),
      ...textOutputs(db, textFolder, contents, collection),
    ],
    diagnostics: removed.length > 0 ? [{ severity: 'WARNING', code: 'SCENES_NOT_REMOVED', message }] : [],
    owns: [archive, textFolder],
    note: (facts) => gta4Note({ ...facts, removed: [] }, episode ? `${episode}\\` : ''),
  };
}

export function requireModName(name: string): string {
  if (/^\w[\w .-]{0,63}$/.test(name) && safeFileName(name, 'win32') === name) return name;
  const message = `${JSON.stringify(name.slice(0, 80))} cannot name a mod: use up to 64 letters, digits, spaces, _, - and dots, as for a Windows folder.`;
  throw new InputError('INVALID_VALUE', message, { field: ['name'] });
}

export function requireModdable({ game }: Collection): ModShipping {
  const mods = game && GAMES[game].mods;
  if (mods) return mods;
  throw new InputError(
    'WRONG_GAME',
    'Mods can be made for San Andreas and GTA IV. Export this collection as img or as files.',
  );
}

/** The font maps that a collection's text is read through: its own, and its game's. */
export async function fontsInUse(db: Db, collection: Collection): Promise<Fonts> {
  const game = collection.base ? await findCollection(db, collection.base) : null;
  return { ...(game && fontsOf(game)), ...fontsOf(collection) };
}

/** A folder to drop into the game, with an install note. */
export const modFormat: ExportFormat = {
  async export(db, ids, options) {
    const collection = await soleCollectionOf(db, ids);
    const name = requireModName(options.name ?? collection.name);
    const mods = requireModdable(collection);
    const contents = await modContentsOf(db, collection);
    const { sceneFiles, extras, texts, others, removed } = contents;
    const layout = await (mods.archive === 'whole' ? wholeArchiveLayout : changesLayout)(
      db,
      collection,
      mods.places(name, episodeIn(gameCollectionOf(collection))),
      contents,
    );

    const order = [...new Set(sceneFiles.map(({ assetId }) => assetId))];
    const errors = (await diagnosticsOf(db, order))
      .filter(isError)
      .sort((a, b) => order.indexOf(a.assetId) - order.indexOf(b.assetId));
    const scripts = scriptsOf(db, collection);
    const diagnostics = [
      ...layout.diagnostics,
      ...removed.flatMap((scene) => scriptWarning(scripts, scene, false)),
      ...errors.map(({ assetId: _, ...error }) => error),
    ];
    const fonts = await fontsInUse(db, collection);
    const note = layout.note({
      name,
      changed: [...sceneFiles, ...extras, ...texts.map(({ file }) => file), ...others].map(
        ({ slot }) => slot,
      ),
      removed,
      fontLanguages: texts
        .map(({ language }) => language)
        .filter((language) => (fonts[language] ?? STOCK_FONT_MAP) !== STOCK_FONT_MAP),
      diagnostics,
    });
    return { outputs: [...layout.outputs, outputOf('INSTALL.txt', note)], diagnostics, owns: layout.owns };
  },
};
