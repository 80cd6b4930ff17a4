import { isError, type Diagnostic } from '../../core/diagnostic.js';
import { episodeIn, GAMES, type Game, type ModPlaces, type ModShipping } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { outputOf } from '../../disk/output.js';
import { STOCK_FONT_MAP } from '../../formats/gxt/font-map.js';
import type { Manifest } from '../../formats/mod-source/manifest.js';
import { gxtFile } from '../../kinds/gxt.js';
import { stemOf, type NamedFile } from '../../scenes/scene-file.js';
import { lastArchiveOf } from '../contents/archives.js';
import { findAsset, ownFileOf, SCENE_KIND } from '../contents/assets.js';
import {
  fontsOf,
  gameCollectionOf,
  requireCollection,
  requireGame,
  type Collection,
} from '../contents/collections.js';
import { diagnosticsOf } from '../contents/look-ups/history.js';
import { modPlacesOf } from '../contents/mod-paths.js';
import { modelFaultsOf } from '../contents/model-fit.js';
import { layersOf, overlayOf } from '../contents/overlay.js';
import { scriptsOf, scriptWarning } from '../contents/scripts.js';
import { builtInScenesOf } from '../contents/seed.js';
import type { Db } from '../db/store.js';
import { isInstallable } from '../mods/parts.js';
import { noArchive } from './archive.js';
import { extraEntriesOf, filesIn, modContentsOf, type ModContents } from './contents.js';
import { currentEntries } from './entries.js';
import { outputsBelow, soleCollectionOf, type ExportedFile, type ExportFormat } from './format.js';
import { gta4Note, modLoaderNote, type NoteFacts, tryParagraph } from './install-notes.js';
import {
  changeListOutput,
  freePath,
  labelled,
  manifestOf,
  partsAsShipped,
  requireModName,
  shipped,
} from './label.js';
import { shippedNamesOf } from './languages.js';
import { patchedScriptOf, withPatchedScript } from './mod-script.js';
import { shipSound } from './mod-sound.js';
import { entryNameOf, packArchive } from './pack.js';
import { tryScriptOf } from './try-script.js';

/** What one game's way of installing a mod makes of its scenes. */
interface Layout {
  archive: ExportedFile[];
  diagnostics: Diagnostic[];
  owns: string[];
  note(facts: NoteFacts): string;
}

/** The demo has no archive, and its mods are for learning with. */
export const isOfDemo = (db: Db, { base }: Collection): boolean =>
  base !== null && requireCollection(db, base).demo;

const OF_DEMO: Diagnostic = {
  severity: 'WARNING',
  code: 'SCENES_MISSING',
  message:
    "This mod is made on the demo, to learn with. Do not install it: it would hide all of a real game's cutscenes.",
};

function missingScenes(game: Game, entries: readonly NamedFile[]): Diagnostic[] {
  const held = new Set(entries.map(({ slot }) => stemOf(slot)));
  const all = builtInScenesOf(game);
  const missing = all.map(({ name }) => name).filter((name) => !held.has(name));
  if (missing.length === 0) return [];
  const message = `The archive lacks ${missing.length} of the game's ${all.length} scenes, such as "${missing[0]}", and the game will not find them while this mod is installed. If you did not mean that, import the game's own cuts.img and export again.`;
  return [{ severity: 'WARNING', code: 'SCENES_MISSING', message }];
}

function wholeArchiveLayout(
  db: Db,
  collection: Collection,
  places: ModPlaces,
  contents: ModContents,
): Layout {
  const changed = [...contents.sceneFiles, ...extraEntriesOf(contents)];
  const owns = [places.folder];
  // An archive keeps every other cutscene mod from working, so a mod has one only if it must.
  if (changed.length + contents.removedScenes.length === 0)
    return { archive: [], diagnostics: [], owns, note: (facts) => modLoaderNote(facts, false) };

  // The game's archive is whole; one that came with the mod may not be.
  const archive = lastArchiveOf(db, layersOf(collection).toReversed(), ['CUTSCENES']);
  if (!archive && !isOfDemo(db, collection)) throw noArchive(collection);
  const entries = currentEntries(db, collection, archive, changed);
  return {
    archive: packArchive(
      db,
      places.archive,
      GAMES[requireGame(collection)].archiveVersion,
      entries,
      collection.name,
    ),
    diagnostics: archive ? missingScenes(requireGame(collection), entries) : [OF_DEMO],
    owns,
    note: (facts) => modLoaderNote(facts, true),
  };
}

function changesLayout(db: Db, collection: Collection, places: ModPlaces, contents: ModContents): Layout {
  const { sceneFiles, removedScenes } = contents;
  const episode = episodeIn(gameCollectionOf(collection))?.folder;
  const entries = [...sceneFiles, ...extraEntriesOf(contents)].map((file) => ({
    ...file,
    name: entryNameOf(file),
  }));
  const message = `A GTA IV mod can only replace and add scenes, so the game keeps ${shortened(removedScenes, 5).join(', ')}.`;
  return {
    archive: entries.length > 0 ? packArchive(db, places.archive, 3, entries, collection.name) : [],
    diagnostics:
      removedScenes.length > 0 ? [{ severity: 'WARNING', code: 'SCENES_NOT_REMOVED', message }] : [],
    owns: [places.folder, places.textFolder],
    note: (facts) => gta4Note({ ...facts, removed: [] }, episode ? `${episode}\\` : ''),
  };
}

function requireModdable({ game }: Collection): ModShipping {
  const mods = game && GAMES[game].mods;
  if (mods) return mods;
  throw new InputError(
    'WRONG_GAME',
    'Mods can be made for GTA III, Vice City, San Andreas and GTA IV. Export this one as img or as files.',
  );
}

function replacedModels(contents: ModContents): Diagnostic[] {
  const message =
    "This file replaces the game's whole archive of actors, so any that it lacks will be missing. Ship loose .dff and .txd files instead.";
  return filesIn(contents, 'mod').flatMap(({ path }) =>
    /(^|\/)cutscene\.img$/i.test(path)
      ? [{ severity: 'WARNING', code: 'MODELS_REPLACED', message, file: path } as const]
      : [],
  );
}

/** The errors that its changed scenes still have. */
async function errorsIn(db: Db, { name }: Collection, { scenes }: ModContents): Promise<Diagnostic[]> {
  const ids = scenes.flatMap((scene) => findAsset(db, name, SCENE_KIND, scene.name)?.id ?? []);
  return (await diagnosticsOf(db, ids))
    .filter(isError)
    .sort((a, b) => ids.indexOf(a.assetId) - ids.indexOf(b.assetId))
    .map(({ assetId: _, ...error }) => error);
}

/** The hashes of the game's files that its own were put together on. */
function madeOnToday(db: Db, { base }: Collection, files: readonly NamedFile[]): Manifest['madeOn'] {
  const games = new Map(
    [SCENE_KIND, gxtFile.assetKind].flatMap((kind) => (base ? [...overlayOf(db, [base], kind)] : [])),
  );
  return Object.fromEntries(
    files.flatMap(({ slot }) => (games.has(slot) ? [[slot, games.get(slot)?.sha256 ?? '']] : [])),
  );
}

/** A folder to drop into the game, with an install note. */
export const modFormat: ExportFormat = {
  async export(db, ids, options) {
    const collection = soleCollectionOf(db, ids);
    const name = requireModName(options.name ?? collection.name);
    const mods = requireModdable(collection);
    const contents = modContentsOf(db, collection);
    const { sceneFiles, texts, others, removedScenes } = contents;
    if (!contents.parts.some((part) => isInstallable(collection, part)))
      throw new InputError(
        'NOTHING_CHANGED',
        `Nothing in "${collection.name}" differs from the game's files, so there is no mod to make.`,
      );

    const places = modPlacesOf(collection, name) as ModPlaces;
    const layout = (mods.archive === 'whole' ? wholeArchiveLayout : changesLayout)(
      db,
      collection,
      places,
      contents,
    );
    const shippedAs = shippedNamesOf(collection, contents.parts, options.ship);
    const languages = texts.map(({ language }) => shippedAs.get(language) ?? language);
    const textFiles = texts.map(({ file }, index) => ({ ...file, slot: `${languages[index]}.gxt` }));
    const script = patchedScriptOf(db, collection, contents);
    const sound = shipSound(
      db,
      collection,
      name,
      contents,
      withPatchedScript(filesIn(contents, 'mod'), script),
    );
    const outputs = [
      ...layout.archive,
      ...outputsBelow(
        db,
        collection,
        places.textFolder,
        textFiles.map((file) => ({ path: file.slot, file })),
      ),
      ...outputsBelow(db, collection, places.folder, sound.files),
      ...outputsBelow(db, collection, '', filesIn(contents, 'release')),
    ];
    const trial = tryScriptOf(db, collection, contents, {
      name,
      folder: places.folder,
      all: options.try,
      beside: outputs,
    });
    outputs.push(...trial.outputs, ...trial.tracks.values());
    const scripts = scriptsOf(db, collection);
    const diagnostics = [
      ...layout.diagnostics,
      ...contents.warnings,
      ...sound.diagnostics.filter(({ file = '' }) => !trial.tracks.has(file)),
      ...removedScenes.flatMap((scene) => scriptWarning(scripts, scene, false)),
      ...(await errorsIn(db, collection, contents)),
      ...(await modelFaultsOf(
        db,
        collection,
        contents.scenes.map((scene) => scene.name),
      )),
      ...replacedModels(contents),
      ...trial.diagnostics,
    ];
    const fonts = fontsOf(collection);
    const note = layout.note({
      name,
      game: requireGame(collection),
      sound,
      hasScript: sound.files.some(({ file }) => file.slot === 'main.scm'),
      changed: [
        ...sceneFiles.map(({ slot }) => slot),
        ...textFiles.map(({ slot }) => slot),
        ...[...extraEntriesOf(contents), ...sound.files.map(({ file }) => file)].map((file) => file.name),
      ],
      removed: removedScenes,
      languages,
      shippedAs,
      tried: trial.scenes,
      isOfDemo: isOfDemo(db, collection),
      fontLanguages: others.some(({ file }) => /^fonts(_\w+)?\.[tw]xd$/i.test(file.name))
        ? []
        : texts
            .map(({ language }) => language)
            .filter((language) => (fonts[language] ?? STOCK_FONT_MAP) !== STOCK_FONT_MAP),
      diagnostics,
    });
    const written = [
      outputOf(freePath('INSTALL.txt', outputs), note),
      changeListOutput(db, collection, name, contents, outputs),
    ];
    const manifest: Partial<Manifest> = {
      ...manifestOf(collection, name, contents),
      form: 'mod',
      shippedAs: Object.fromEntries(shippedAs),
      changedScenes: contents.scenes.map((scene) => scene.name),
      madeOn: madeOnToday(db, collection, [
        ...sceneFiles,
        ...texts.flatMap(({ file, over }) => (over ? [file] : [])),
      ]),
      written: [...written, ...trial.outputs].map(({ path }) => path),
    };
    const label = labelled(db, collection, places.folder, manifest, {
      parts: partsAsShipped(db, collection, contents),
    });
    return {
      outputs: [...outputs, ...label.outputs, ...written],
      diagnostics,
      owns: layout.owns,
      notes: trial.scenes.length > 0 ? [tryParagraph(trial.scenes)] : undefined,
      exchanges: [
        label.exchange,
        ...shipped(db, collection, [
          ...sceneFiles,
          ...extraEntriesOf(contents),
          ...textFiles,
          ...sound.files.map(({ file }) => file),
          ...trial.outputs.map((output) =>
            ownFileOf({ name: output.path, slot: output.path, bytes: Buffer.concat([...output.chunks()]) }),
          ),
        ]),
      ],
    };
  },
};
