import type { Code } from '../../core/codes/index.js';
import { choiceOf, requireCollectionName, stockGameOf } from '../../core/collection-names.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES, isClassic, type Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { canCombine, codesIn, sameCodes } from '../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import { findString } from '../../formats/gxt/look-up.js';
import { createScene } from '../../scenes/create.js';
import { subtitleUpdate } from '../../scenes/edits/subtitles.js';
import { renameScene } from '../../scenes/rename.js';
import { hasReadOnlyCut, openScene, type Scene } from '../../scenes/scene.js';
import { scriptedAreaOf } from '../../scenes/script.js';
import { tablesFor } from '../../scenes/subtitle-text.js';
import { subtitlesOf, textTablesOf } from '../../scenes/subtitles.js';
import { findAsset, SCENE_KIND, type OwnFile } from '../contents/assets.js';
import { findCollection, fontsInUse, gameCollectionOf, type Collection } from '../contents/collections.js';
import { refuseGameConflicts } from '../contents/game-conflict.js';
import { ownFilesFor, sceneOfFiles } from '../contents/laid-over.js';
import { castNotesIn } from '../contents/look-ups/notes.js';
import { storedAreasOf } from '../contents/scene-area.js';
import { keyMakerFor } from '../contents/text/free-keys.js';
import { textsOf } from '../contents/text/game-text.js';
import type { Db, Store } from '../db/store.js';
import { commit, requireFreeName, type NewFileRevision, type NewSceneRevision } from '../history/commit.js';
import { ensureCollection } from '../history/new-collections.js';
import { openForChange } from '../history/open-scene.js';
import { TextDraft } from '../history/text-draft.js';
import { setValue } from '../history/values.js';
import { trackCarrierFor, warningsOfFoundTrack } from '../mods/scene-tracks.js';
import { changeScene, refuseGameName, withParts, type SceneResult } from './edit-scene.js';

export interface NewScene {
  collection: string;
  name: string;
  game?: Game | null;
  durationMs: number;
  replace?: boolean | null;
}

/** A scene made under a deleted one's name continues its history. */
function additionOf(
  tx: Db,
  collection: Collection,
  after: Scene,
  earlier: readonly OwnFile[] = [],
): Omit<NewSceneRevision, 'kind'> {
  const { name, game } = after;
  if (!findAsset(tx, collection.name, SCENE_KIND, name)?.deleted)
    requireFreeName(tx, collection.name, name, 'To replace it, delete it first.');
  const [before, files] = [openScene(name, game, []), ownFilesFor(tx, collection, after, earlier)];
  return {
    collection: collection.name,
    name,
    before,
    after: sceneOfFiles(tx, collection, name, files),
    files,
    baselines: [before],
  };
}

export function makeScene(store: Store, input: NewScene): Promise<SceneResult> {
  return changeScene(store, 'sceneCreate', {}, (tx) => {
    const name = requireCollectionName(input.collection);
    const game = input.game ?? findCollection(tx, name)?.game ?? stockGameOf(name);
    if (!game)
      throw new InputError('AMBIGUOUS', `Say which game the mod "${name}" is for.`, {
        field: ['game'],
      });
    const collection = ensureCollection(tx, name, choiceOf(game));
    const scene = createScene(input.name, game, input.durationMs);
    refuseGameName(tx, collection, scene.name, input.replace);
    const addition = additionOf(tx, collection, scene);
    const warnings = warningsOfFoundTrack(tx, collection, scene.name);
    return { ...addition, collection, warnings, store: () => commit(tx, [{ ...addition, kind: 'CREATE' }]) };
  });
}

/** A free key for each that has words, so that the copy's can change while the original's stay. */
function ownKeysFor(db: Db, scene: Scene, from: Collection, to: Collection): Map<string, string> {
  const writable = textsOf(db, to);
  const sources = textsOf(db, from).filter(({ language }) =>
    writable.some((text) => text.language === language),
  );
  const nextKey = keyMakerFor(db, to, scene.name);
  const keys = new Set(
    !scene.cut || hasReadOnlyCut(scene) ? [] : subtitlesOf(scene).map(({ key }) => key.toUpperCase()),
  );
  return new Map(
    [...keys]
      .filter((key) => sources.some(({ gxt }) => findString(gxt, key).length > 0))
      .map((key) => [key, nextKey()]),
  );
}

/** Gives `to` the words that the scene has in `from`, in each language of both. Words that `to` set itself stay. */
function wordsFor(
  tx: Db,
  scene: Scene,
  from: Collection,
  to: Collection,
  newKeys: Map<string, string>,
  warn: (message: string) => void,
): NewFileRevision[] {
  const tables = textTablesOf(scene);
  const requests = subtitlesOf(scene).map(({ key, part }) => ({
    key: key.toUpperCase(),
    table: tables[part],
    scriptTables: scene.script?.tables,
  }));
  const targets = textsOf(tx, to);
  return textsOf(tx, from).flatMap((source) => {
    const { language, gxt } = source;
    const spoken = tablesFor(source, requests).flatMap((found, index) => {
      const [table, key] = [found ?? MAIN_TABLE, requests[index]?.key ?? ''];
      const codes = codesIn(gxt, { table, key });
      return codes && (newKeys.has(key) || ![to.name, to.base].includes(from.name))
        ? [{ table, key: newKeys.get(key) ?? key, codes }]
        : [];
    });
    const target = targets.find((text) => text.language === language);
    if (spoken.length === 0 || GAMES[scene.game].text.isReadOnly) return [];
    if (!target || !canCombine(target.gxt, gxt)) {
      if (targets.length > 0)
        warn(`"${to.name}" has no ${language}.gxt that could take the scene's words in that language.`);
      return [];
    }
    const draft = TextDraft.open(tx, to, language);
    const isOwn = (line: TextLine): boolean =>
      !sameCodes(codesIn(target.gxt, line), codesIn(target.beneath, line));
    const differing = spoken.filter((line) => !sameCodes(codesIn(target.gxt, line), line.codes));
    for (const line of differing) if (!isOwn(line)) draft.set(line.key, line.table, line.codes);
    const kept = differing.filter(isOwn).map(({ key }) => key);
    if (kept.length > 0)
      warn(`"${to.name}" keeps its own ${language} words for ${shortened(kept, 5).join(', ')}.`);
    if (draft.edits.length > 0 && fontsInUse(tx, from)[language] !== fontsInUse(tx, to)[language])
      warn(
        `The scene comes from a game or mod with another font map for ${language}, so the copied words may show other letters.`,
      );
    return draft.revisions({ kind: 'COPY' });
  });
}

function withKeys(scene: Scene, keys: Map<string, string>): Scene {
  return subtitlesOf(scene).reduce((current, { part, index, key }) => {
    const own = keys.get(key.toUpperCase());
    return own
      ? subtitleUpdate(current, { part: isClassic(scene.game) ? undefined : part, index, key: own })
      : current;
  }, scene);
}

export interface CopyRequest {
  id: string;
  collection: string;
  name?: string | null;
  replace?: boolean | null;
}

/** Under its own name it is the same scene in another collection. Under another, it is a second one, with its own keys. */
export async function copyScene(store: Store, request: CopyRequest): Promise<SceneResult> {
  const warnings: Diagnostic[] = [];
  const warn =
    (code: Code) =>
    (message: string): void =>
      void warnings.push({ severity: 'WARNING', code, message });
  const carryTrack = await trackCarrierFor(store.reader, request.id, request.name);
  const result = await changeScene(store, 'sceneCopy', {}, (tx) => {
    const { stored, collection: from, scene: original, own, conflicts } = openForChange(tx, request.id);
    refuseGameConflicts(from, conflicts);
    const { asset, game } = stored;
    const gameCollection = gameCollectionOf(from);
    const to = ensureCollection(tx, requireCollectionName(request.collection), { game, gameCollection });
    if (GAMES[game].episodes.length > 0 && to.base && to.base !== gameCollection)
      warn('OTHER_EPISODE')(
        `The scene is from "${gameCollection}", and "${to.name}" is a mod of "${to.base}". It will be exported for "${to.base}" alone.`,
      );
    tx.change.summary = `sceneCopy from ${from.name}/${original.name}`;

    const renamed = renameScene(original, request.name ?? original.name);
    const isSameScene = renamed === original && gameCollectionOf(to) === gameCollection;
    if (!isSameScene) refuseGameName(tx, to, renamed.name, request.replace);
    const keys = renamed === original ? new Map<string, string>() : ownKeysFor(tx, renamed, from, to);
    const addition = additionOf(tx, to, withKeys(renamed, keys), isSameScene && from.base ? own : []);
    const words = wordsFor(tx, original, from, to, keys, warn('WORDS_LEFT_BEHIND'));
    const { speakers } = castNotesIn(tx, from);
    for (const [old, key] of keys)
      setValue(tx, to, 'LINE_SPEAKER', key.toLowerCase(), speakers.get(old.toLowerCase()) ?? null);

    const area =
      storedAreasOf(tx, from).get(original.name) ??
      (isSameScene ? undefined : scriptedAreaOf(original.script));
    if (area !== undefined && area !== storedAreasOf(tx, to).get(renamed.name))
      setValue(tx, to, 'SCENE_AREA', renamed.name, String(area));

    const parent = { assetId: asset.id, number: asset.revision };
    const copy = {
      ...addition,
      kind: 'COPY',
      parent,
      baselines: [withKeys(original, keys), original],
      baselineCollection: from.name,
    } as const;
    const track = carryTrack(tx, to);
    warnings.push(...track.warnings);
    return withParts(
      tx,
      { ...addition, collection: to, store: () => commit(tx, [...words, copy]) },
      track.steps,
    );
  });
  return { ...result, warnings: [...result.warnings, ...warnings] };
}
