// Makes a mod match its source folder.
import { join } from 'node:path';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, InputErrors, locatingErrors } from '../../core/input-error.js';
import { unreadable } from '../../disk/file-errors.js';
import { addressOf } from '../../disk/places.js';
import { codesIn, sameCodes } from '../../formats/gxt/differences.js';
import type { Gxt } from '../../formats/gxt/document.js';
import { requireStorable, type TextLine, withLines } from '../../formats/gxt/edit.js';
import { encodeLeniently } from '../../formats/gxt/encode.js';
import { withFontMap } from '../../formats/gxt/font-map.js';
import { fontOf } from '../../formats/gxt/language.js';
import { MANIFEST_NAME } from '../../formats/mod-source/manifest.js';
import { readSheet } from '../../formats/sheet/read-sheet.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import { STANDALONE_KINDS } from '../../kinds/index.js';
import { changedFiles } from '../../scenes/compare/compare-scenes.js';
import { compareTexts } from '../../scenes/compare/compare-texts.js';
import type { Difference } from '../../scenes/compare/difference.js';
import { sameContent } from '../../scenes/scene-file.js';
import { openScene } from '../../scenes/scene.js';
import { type Asset, SCENE_KIND, withBytesLoaded } from '../contents/assets.js';
import { sha256Of, storeBlob } from '../db/blobs.js';
import type { Change, Outcome } from '../changes/change.js';
import { storeLimits } from '../changes/collections.js';
import { commit, transact } from '../history/commit.js';
import { storeFonts } from '../changes/edit-text.js';
import { ensureMod } from '../changes/mods.js';
import { stockGameOf } from '../contents/collection-names.js';
import { findCollection, fontsOf, gameCollectionOf, requireGame } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { idOf } from '../contents/ids.js';
import { KnownPaths } from '../known-paths.js';
import { diagnosticsOf } from '../contents/look-ups/history.js';
import { findScenes } from '../contents/look-ups/scenes.js';
import { storeExtraEntries } from '../mod-contents.js';
import { filesByScene, overlayOf } from '../contents/overlay.js';
import { textsHeldBy } from '../db/sql/assets.js';
import { sceneFilesOf } from '../stock.js';
import { textsOf } from '../contents/text/game-text.js';
import { knownKeys, placeOfLine } from '../contents/text/stored-lines.js';
import type { ImportOptions } from './import.js';
import { type ModSource, readModSource } from './read-mod-source.js';
import type { ImportReport } from './report.js';

const PROVENANCE = { kind: 'IMPORT', summary: 'import' } as const;

/** The lines of each language, exactly as the sheet spells them. */
function linesIn({ sheet, manifest }: ModSource, texts: Map<string, Gxt>): Map<string, TextLine[]> {
  const lines = new Map<string, TextLine[]>([...texts.keys()].map((language) => [language, []]));
  const {
    rows = [],
    errors = [],
    warnings = [],
  } = sheet ? readSheet(sheet.text, { file: sheet.file, languages: [...texts.keys()] }) : {};
  // Building without a language would drop its words.
  errors.push(
    ...warnings.map(({ code, message, file, line }) => new InputError(code, message, { file, line })),
  );
  for (const { key, table, words, place } of rows) {
    if (!key || !table)
      errors.push(new InputError('BAD_ROW', 'A line of a source needs both its key and its table.', place));
    for (const [language, text] of key && table ? words : []) {
      const gxt = texts.get(language) as Gxt;
      const { codes, faults } = encodeLeniently(fontOf(gxt, language), text);
      const line = { key: key?.toUpperCase() ?? '', table: table ?? '', codes };
      try {
        requireStorable(gxt, line);
        lines.get(language)?.push(line);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        faults.push(error);
      }
      errors.push(...faults.map(({ code, message }) => new InputError(code, message, place)));
    }
  }
  if (errors.length > 0) throw new InputErrors(errors);
  for (const [language, gone] of Object.entries(manifest.removedLines)) {
    for (const [table = '', key = ''] of gone.map((entry) => entry.toUpperCase().split(' ')))
      lines.get(language)?.push({ table, key, codes: null });
  }
  return lines;
}

async function* textChanges(tx: Db, mod: Collection, source: ModSource): AsyncIterable<Change> {
  const game = await findCollection(tx, gameCollectionOf(mod));
  const texts = new Map(
    (game ? await textsOf(tx, game) : []).map(({ language, gxt }) => [
      language,
      withFontMap(gxt, fontsOf(mod)[language]),
    ]),
  );
  for (const [language, typed] of linesIn(source, texts)) {
    if (source.files.some(({ slot }) => slot === `${language}.gxt`)) continue;
    const gxt = texts.get(language) as Gxt;
    const unique = new Map(typed.map((line) => [placeOfLine(gxt, line), line]));
    const lines = [...unique.values()].filter((line) => !sameCodes(codesIn(gxt, line), line.codes));
    const [current] = await textsOf(tx, mod, language);
    const wanted = withLines(gxt, lines);
    const differences = current
      ? compareTexts(current.gxt, wanted, language, [
          ...typed.map(({ key }) => key),
          ...(await knownKeys(tx)),
        ])
      : [];
    if (differences.length > 0)
      yield {
        ...PROVENANCE,
        collection: mod.name,
        fileKind: gxtFile,
        name: language,
        file: null,
        lines,
        differences,
      };
  }
}

function* fileChanges(tx: Db, mod: Collection, { files }: ModSource): Iterable<Change> {
  const inGame = new Set(textsHeldBy(tx, [gameCollectionOf(mod)]).map(({ language }) => `${language}.gxt`));
  for (const fileKind of STANDALONE_KINDS.filter(
    (kind) => kind.modFolder !== undefined || kind.textOf !== undefined,
  )) {
    const held = overlayOf(tx, [mod.name], fileKind.assetKind);
    const wanted = files.filter(({ kind }) => kind === fileKind);
    const about = { ...PROVENANCE, collection: mod.name, fileKind };
    for (const { name, slot, bytes, assetName } of wanted) {
      const old = held.get(slot);
      const document = locatingErrors({ file: name }, () =>
        fileKind.read(bytes, { assetName, game: mod.game }),
      );
      const differences: Difference[] = [
        old
          ? { record: 'file', before: old.name, after: name }
          : { record: 'file', before: null, after: name },
      ];
      if (old?.sha256 !== sha256Of(bytes))
        yield { ...about, name: assetName, file: { name, slot, bytes }, document, differences };
    }
    for (const { name, slot, assetName } of held.values()) {
      if (!inGame.has(slot) && wanted.every((file) => file.slot !== slot))
        yield {
          ...about,
          name: assetName,
          file: null,
          differences: [{ record: 'file', before: name, after: null }],
        };
    }
  }
}

async function* sceneChanges(
  tx: Db,
  mod: Collection,
  { scenes, manifest }: ModSource,
): AsyncIterable<Change> {
  const game = requireGame(mod);
  const [showing, games] = [
    filesByScene(await sceneFilesOf(tx, mod)),
    filesByScene(overlayOf(tx, [gameCollectionOf(mod)], SCENE_KIND)),
  ];
  const removed = manifest.removedScenes.map((name) => name.toLowerCase());
  for (const name of [...new Set([...scenes.keys(), ...showing.keys(), ...games.keys()])].sort()) {
    const [own = [], held = [], stock = []] = [scenes.get(name), showing.get(name), games.get(name)];
    const isHidden = removed.includes(name) && own.length === 0;
    const isInherited = held.length > 0 && held.every(({ collection }) => collection !== mod.name);
    if (isHidden ? held.length === 0 : own.length === 0 && isInherited) continue;

    const borrowed = isHidden
      ? []
      : withBytesLoaded(
          tx,
          stock.filter(({ slot }) => own.every((file) => file.slot !== slot)),
        );
    const before = openScene(name, game, withBytesLoaded(tx, held));
    const after = openScene(name, game, [...own, ...borrowed]);
    if (
      changedFiles(before, after).every(
        (pair) => pair.before && pair.after && sameContent(pair.before, pair.after),
      )
    )
      continue;
    yield {
      ...PROVENANCE,
      collection: mod.name,
      name,
      before,
      after,
      borrowed,
      baseline: null,
      hidesGame: isHidden,
    };
  }
}

async function replacedEdits(
  { prisma }: Db,
  paths: KnownPaths,
  source: ModSource,
  outcomes: Outcome[],
): Promise<Diagnostic[]> {
  const [manifest = ''] = source.read.keys();
  const assets = outcomes.flatMap(({ asset }) => (asset && asset.revision > 1 ? [asset] : []));
  const lastEdits = await prisma.revision.findMany({
    where: { assetId: { in: assets.map(({ id }) => id) }, kind: { not: 'IMPORT' } },
    select: { assetId: true, number: true },
  });
  const exported = new Set(
    [...source.read.keys()].map((path) => paths.of({ address: addressOf(path) })?.sha256),
  );
  const lost: Asset[] = [];
  for (const asset of assets.filter(({ id, revision }) =>
    lastEdits.some(({ assetId, number }) => assetId === id && number === revision - 1),
  )) {
    const files = await prisma.revisionFile.findMany({
      where: { assetId: asset.id, number: asset.revision - 1 },
    });
    // What was exported and then changed by hand has those edits in it.
    if (!files.some(({ sha256 }) => exported.has(sha256))) lost.push(asset);
  }
  return lost.map((asset) => ({
    severity: 'WARNING',
    code: 'EDIT_REPLACED',
    message: `"${idOf(asset)}" was edited in the catalog, and now matches the source. Its revision ${asset.revision - 1} has the edit.`,
    file: manifest,
  }));
}

export function modNameOf({ manifest }: ModSource): string {
  return manifest.name.toLowerCase().replace(/[^\w-]+/g, '-');
}

/** All of it, or with any fault nothing. */
export function storeModSource(
  store: Store,
  source: ModSource,
  { into, isTemporary }: ImportOptions,
): Promise<Partial<ImportReport>> {
  const { manifest } = source;
  const [file] = source.read.keys();
  return transact(store, {}, async (tx) => {
    const paths = await KnownPaths.load(tx, { isTemporary });
    const name = into ?? paths.of({ address: addressOf(file ?? '') })?.collectionName ?? modNameOf(source);
    let mod = await ensureMod(tx, name, manifest.game, () => true);
    if (!mod.base)
      throw new InputError(
        'NOT_A_MOD',
        `"${mod.name}" holds a game's own files. Name a mod for this source with --into.`,
        { file },
      );
    if (mod.base !== manifest.game.toLowerCase() && stockGameOf(manifest.game.toLowerCase()))
      throw new InputError(
        'WRONG_GAME',
        `This is a mod of "${manifest.game}", and "${mod.name}" stands on "${mod.base}".`,
        { file },
      );
    const settings = mod.fonts + mod.limits;
    mod = await storeFonts(tx, mod, {
      ...Object.fromEntries(Object.keys(fontsOf(mod)).map((language) => [language, null])),
      ...manifest.fonts,
    });
    mod = await storeLimits(
      tx,
      mod,
      Object.entries(manifest.limits).map(([limit, value]) => ({ name: limit, value })),
    );

    async function* changes(): AsyncIterable<Change> {
      for (const part of [fileChanges, textChanges, sceneChanges]) yield* part(tx, mod, source);
    }
    const outcomes = (await commit(tx, changes())).filter(({ asset }) => asset);
    const entries = source.entries.map(({ name: own, slot, bytes }) => ({
      name: own,
      slot,
      size: bytes.length,
      sha256: storeBlob(tx.sql, bytes),
    }));
    const others =
      Number(await storeExtraEntries(tx, mod, entries)) + Number(settings !== mod.fonts + mod.limits);
    const lost = await replacedEdits(tx, paths, source, outcomes);
    for (const [path, sha256] of source.read)
      paths.remember(tx, { address: addressOf(path) }, mod.name, sha256);

    const scenes = findScenes(tx, [{ collection: mod.name }]).filter(({ name: own }) =>
      source.scenes.has(own),
    );
    const stored = await diagnosticsOf(
      tx,
      scenes.map(({ assetId }) => assetId),
    );
    return {
      scenes: scenes.map(({ id }) => id),
      textFiles: textsHeldBy(tx, [mod.name]).flatMap(({ language, sha256, linesDigest }) =>
        (sha256 ?? linesDigest) ? [`${mod.name}/${language}.gxt`] : [],
      ),
      collections: [mod.name],
      changed: outcomes.length + others,
      diagnostics: [
        ...source.warnings,
        ...lost,
        ...stored.map(({ assetId: _, ...diagnostic }) => diagnostic),
      ],
    };
  });
}

/** As `import` takes a source: its faults are reported, and stop nothing else. */
export async function importModSource(
  store: Store,
  folder: string,
  options: ImportOptions,
): Promise<Partial<ImportReport>> {
  try {
    return await storeModSource(store, readModSource(folder, options.encoding), options);
  } catch (error) {
    const faults = error instanceof InputErrors ? error.errors : [error];
    return {
      diagnostics: faults.map((fault) =>
        unreadable(fault, (fault instanceof InputError && fault.place.file) || join(folder, MANIFEST_NAME)),
      ),
    };
  }
}
