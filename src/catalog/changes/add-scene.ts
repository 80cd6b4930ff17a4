import type { Diagnostic } from '../../core/diagnostic.js';
import { type Game, GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { canCombine, codesIn, sameCodes } from '../../formats/gxt/differences.js';
import { isHashed, MAIN_TABLE } from '../../formats/gxt/document.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import type { Collection } from '../../generated/prisma/client.js';
import { createScene } from '../../scenes/create.js';
import { renameScene } from '../../scenes/rename.js';
import { openScene, type Scene } from '../../scenes/scene.js';
import { tablesFor } from '../../scenes/subtitle-text.js';
import { subtitlesOf, textTablesOf } from '../../scenes/subtitles.js';
import { findAsset, SCENE_KIND } from '../contents/assets.js';
import { choiceOf, requireCollectionName, stockGameOf } from '../contents/collection-names.js';
import { ensureCollection, findCollection, fontsOf, gameCollectionOf } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { textsOf } from '../contents/text/game-text.js';
import { TextDraft } from '../history/text-draft.js';
import type { Change, Provenance, SceneChange } from './change.js';
import { requireFreeName } from '../history/commit.js';
import { changeScene, openForChange, type SceneResult } from './edit-scene.js';

export interface NewScene {
  collection: string;
  name: string;
  game?: Game | null;
  durationMs: number;
}

/** A scene made under a deleted one's name continues its history. */
function additionOf(tx: Db, collection: string, after: Scene, provenance: Provenance): SceneChange {
  if (!findAsset(tx, collection, SCENE_KIND, after.name)?.deleted)
    requireFreeName(tx, collection, after.name, 'To replace it, delete it first with sceneDelete.');
  const nothing = openScene(after.name, after.game, []);
  return { ...provenance, collection, name: after.name, before: nothing, after, baseline: nothing };
}

export function makeScene(store: Store, input: NewScene): Promise<SceneResult> {
  return changeScene(store, {}, async (tx) => {
    const collection = requireCollectionName(input.collection);
    const game = input.game ?? (await findCollection(tx, collection))?.game ?? stockGameOf(collection);
    if (!game)
      throw new InputError('AMBIGUOUS', `Say which game the collection "${collection}" is for.`, {
        field: ['game'],
      });
    await ensureCollection(tx, collection, choiceOf(game));
    const scene = createScene(input.name, game, input.durationMs);
    return [additionOf(tx, collection, scene, { kind: 'CREATE', summary: 'sceneCreate' })];
  });
}

/** Gives `to` the words that the scene has in `from`, in each language of both. Words that `to` set itself stay. */
async function wordsFor(
  tx: Db,
  scene: Scene,
  from: Collection,
  to: Collection,
  provenance: Provenance,
): Promise<{ changes: Change[]; warnings: Diagnostic[] }> {
  const travel = { changes: [] as Change[], warnings: [] as Diagnostic[] };
  if (from.name === to.name || from.name === to.base) return travel;
  const tables = textTablesOf(scene);
  const requests = subtitlesOf(scene).map(({ key, part }) => ({
    key: key.toUpperCase(),
    table: tables[part],
    scriptTables: scene.script?.tables,
  }));
  const targets = await textsOf(tx, to);
  const warn = (message: string): number =>
    travel.warnings.push({ severity: 'WARNING', code: 'WORDS_LEFT_BEHIND', message });
  for (const source of await textsOf(tx, from)) {
    const { language, gxt } = source;
    const spoken = tablesFor(source, requests).flatMap((table, index) => {
      const place = { table: table ?? MAIN_TABLE, key: requests[index]?.key ?? '' };
      const codes = codesIn(gxt, place);
      return codes ? [{ ...place, codes }] : [];
    });
    const target = targets.find((text) => text.language === language);
    if (spoken.length === 0 || !isHashed(gxt.layout)) continue;
    if (!target || !canCombine(target.gxt, gxt)) {
      if (targets.length > 0)
        warn(`"${to.name}" has no ${language}.gxt that could take the scene's words in that language.`);
      continue;
    }
    const draft = await TextDraft.open(tx, to, language);
    const isOwn = (line: TextLine): boolean =>
      !sameCodes(codesIn(target.gxt, line), codesIn(target.beneath, line));
    const differing = spoken.filter((line) => !sameCodes(codesIn(target.gxt, line), line.codes));
    for (const line of differing) if (!isOwn(line)) draft.set(line.key, line.table, line.codes);
    const kept = differing.filter(isOwn).map(({ key }) => key);
    if (kept.length > 0)
      warn(`"${to.name}" keeps its own ${language} words for ${shortened(kept, 5).join(', ')}.`);
    if (draft.edits.length > 0 && fontsOf(from)[language] !== fontsOf(to)[language])
      warn(
        `The two collections have different font maps for ${language}, so the copied words may show other letters.`,
      );
    travel.changes.push(...draft.changes(provenance));
  }
  return travel;
}

export async function copyScene(
  store: Store,
  id: string,
  into: string,
  name?: string | null,
): Promise<SceneResult> {
  const warnings: Diagnostic[] = [];
  const result = await changeScene(store, {}, async (tx) => {
    const { stored, before: original } = await openForChange(tx, id);
    const { asset, game } = stored;
    const from = stored.seenFrom ?? stored.collection;
    const gameCollection = gameCollectionOf(from);
    const to = await ensureCollection(tx, requireCollectionName(into), { game, gameCollection });
    if (GAMES[game].episodes.length > 0 && to.base && to.base !== gameCollection) {
      const message = `The scene is from "${gameCollection}", and "${to.name}" is a mod of "${to.base}". It will be exported for "${to.base}" alone.`;
      warnings.push({ severity: 'WARNING', code: 'OTHER_EPISODE', message });
    }
    const provenance = { kind: 'COPY', summary: `sceneCopy from ${from.name}/${original.name}` } as const;
    const copy = additionOf(tx, to.name, renameScene(original, name ?? original.name), provenance);
    const words = await wordsFor(tx, original, from, to, provenance);
    warnings.push(...words.warnings);
    const parent = { assetId: asset.id, number: asset.revision };
    return [...words.changes, { ...copy, parent, baseline: original, baselineCollection: from.name }];
  });
  return { ...result, warnings: [...result.warnings, ...warnings] };
}
