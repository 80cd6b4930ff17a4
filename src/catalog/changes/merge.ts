import { InputError } from '../../core/input-error.js';
import { count } from '../../core/wording.js';
import { canCombine, linesBetween } from '../../formats/gxt/differences.js';
import { isHashed } from '../../formats/gxt/document.js';
import { withLines } from '../../formats/gxt/edit.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import { STANDALONE_KINDS } from '../../kinds/index.js';
import { changedFiles } from '../../scenes/compare/compare-scenes.js';
import type { Difference } from '../../scenes/compare/difference.js';
import type { GameLimits } from '../../scenes/game-limits.js';
import { mergeScenes, mergeTexts } from '../../scenes/merge/merge-scenes.js';
import { type Conflict, mapThree, Merger, type Side, type Three } from '../../scenes/merge/three-way.js';
import { openScene, type Scene } from '../../scenes/scene.js';
import { withBytesLoaded } from '../contents/assets.js';
import { requireCollectionName } from '../contents/collection-names.js';
import {
  ensureCollection,
  findCollection,
  fontsOf,
  gameCollectionOf,
  requireCollection,
  requireGame,
} from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { assetsById } from '../contents/look-ups/history.js';
import { extraEntriesOf, storeExtraEntries } from '../mod-contents.js';
import { filesByScene, type HeldFile, layersOf, type Overlay, overlaysOf } from '../contents/overlay.js';
import { sceneFilesOf, stockOf } from '../stock.js';
import { textsOf } from '../contents/text/game-text.js';
import { knownKeys } from '../contents/text/stored-lines.js';
import { TextDraft } from '../history/text-draft.js';
import { type Change, type ChangeReport, changeReportOf, type Provenance } from './change.js';
import { storeLimits } from './collections.js';
import { commit, type Guard, transact } from '../history/commit.js';
import { storeFonts } from './edit-text.js';

export interface MergeRequest extends Guard {
  a: string;
  b: string;
  /** A new or empty mod, or one of the two. */
  into: string;
  prefer?: Side | null;
  /** By a conflict's id. They count before `prefer`. */
  choices?: readonly { id: string; side: Side }[] | null;
}

export interface MergeReport extends ChangeReport {
  /** All of them. If any has no choice, nothing was stored. */
  conflicts: Conflict[];
}

interface Merge {
  tx: Db;
  merger: Merger;
  /** The base is the game. */
  sides: Three<Collection>;
  into: Collection;
  provenance: Provenance;
}

class Unsettled extends Error {}

async function mergeSettings({ tx, merger, sides, into }: Merge): Promise<Collection> {
  merger.within = 'fonts';
  const fonts = mapThree(sides, (side) => Object.assign(fontsOf(sides.base), fontsOf(side)));
  const languages = Object.keys({ ...fontsOf(sides.a), ...fontsOf(sides.b) });
  const maps = languages.map(
    (language) =>
      [
        language,
        merger.settle(
          language,
          mapThree(fonts, (own) => own[language]),
          String,
        ),
      ] as const,
  );
  const [a, b] = [sides.a, sides.b].map(({ limits }) => JSON.parse(limits) as GameLimits);
  const raised = Object.keys({ ...a, ...b }).map((name) => ({
    name,
    value: Math.max(a?.[name] ?? 0, b?.[name] ?? 0),
  }));
  return storeLimits(tx, await storeFonts(tx, into, Object.fromEntries(maps)), raised);
}

/** Files that can only be taken whole, and the GXTs among them by language. */
function* wholeFileChanges(
  { tx, merger, sides, into, provenance }: Merge,
  wholeTexts: readonly string[],
): Iterable<Change> {
  for (const fileKind of STANDALONE_KINDS) {
    const stacks = [[sides.base.name], ...[sides.a, sides.b, into].map(layersOf)];
    const [base, a, b, held] = overlaysOf(tx, stacks, fileKind.assetKind) as [
      Overlay,
      Overlay,
      Overlay,
      Overlay,
    ];
    for (const [slot, { assetName: name }] of new Map([...a, ...b])) {
      if (fileKind === gxtFile && !wholeTexts.includes(name)) continue;
      merger.within = slot;
      const show = ({ name: own, size, sha256 }: HeldFile): string =>
        `${own}, ${count(size, 'byte')}, SHA-256 ${sha256.slice(0, 12)}`;
      const file = merger.settle(
        'the file',
        mapThree({ base, a, b }, (overlay) => overlay.get(slot)),
        show,
      );
      const before = held.get(slot);
      if (!file || file.sha256 === before?.sha256) continue;
      const differences: Difference[] = [
        before
          ? { record: 'file', before: before.name, after: file.name }
          : { record: 'file', before: null, after: file.name },
      ];
      yield { ...provenance, collection: into.name, fileKind, name, file, differences };
    }
  }
}

async function* textChanges(merge: Merge): AsyncIterable<Change> {
  const { tx, merger, sides, into, provenance } = merge;
  const [base, a, b] = [
    await textsOf(tx, sides.base),
    await textsOf(tx, sides.a),
    await textsOf(tx, sides.b),
  ];
  const keys = await knownKeys(tx);
  const wholeTexts: string[] = [];
  for (const language of new Set([...a, ...b].map((text) => text.language))) {
    const texts = mapThree({ base, a, b }, (own) => own.find((text) => text.language === language)?.gxt);
    if (
      !texts.base ||
      !texts.a ||
      !texts.b ||
      !canCombine(texts.base, texts.a) ||
      !canCombine(texts.base, texts.b)
    ) {
      wholeTexts.push(language);
      continue;
    }
    merger.within = `${language}.gxt`;
    const merged = withLines(
      texts.a,
      mergeTexts(merger, { base: texts.base, a: texts.a, b: texts.b }, language, keys),
    );
    const draft = await TextDraft.open(tx, into, language);
    for (const line of linesBetween(draft.text.gxt, merged, keys)) draft.put(line);
    yield* draft.changes(provenance);
  }
  yield* wholeFileChanges(merge, wholeTexts);
  // A file that is taken whole brings the lines that lie over it.
  for (const language of wholeTexts) {
    const [text] = await textsOf(tx, into, language);
    const theirs = [a, b].flatMap((own) =>
      own.filter((other) => other.language === language && other.beneath.tables === text?.beneath.tables),
    );
    if (!text || !isHashed(text.gxt.layout) || !theirs[0]) continue;
    merger.within = `${language}.gxt`;
    const lines = mergeTexts(
      merger,
      { base: text.beneath, a: theirs[0].gxt, b: theirs[1]?.gxt ?? text.beneath },
      language,
      keys,
    );
    const draft = await TextDraft.open(tx, into, language);
    for (const line of linesBetween(text.gxt, withLines(theirs[0].gxt, lines), keys)) draft.put(line);
    yield* draft.changes(provenance);
  }
}

async function* sceneChanges({ tx, merger, sides, into, provenance }: Merge): AsyncIterable<Change> {
  const game = requireGame(into);
  const stock = await stockOf(tx, into);
  const filesIn = async (collection: Collection): Promise<Map<string, HeldFile[]>> =>
    filesByScene(await sceneFilesOf(tx, collection, stock));
  const files = { base: await filesIn(sides.base), a: await filesIn(sides.a), b: await filesIn(sides.b) };
  const held = await filesIn(into);
  const hashes = (own: HeldFile[] = []): string =>
    own
      .map(({ sha256 }) => sha256)
      .sort()
      .join();
  for (const name of [...new Set([...files.base.keys(), ...files.a.keys(), ...files.b.keys()])].sort()) {
    const stored = mapThree(files, (own) => own.get(name) ?? []);
    if (hashes(stored.a) === hashes(stored.base) && hashes(stored.b) === hashes(stored.base)) continue;
    const open = (own: HeldFile[] = []): Scene => openScene(name, game, withBytesLoaded(tx, own));
    const scenes = mapThree(stored, open);
    merger.within = name;
    const after = mergeScenes(merger, scenes);
    // An unsettled conflict leaves a scene that nobody asked for, which need not pass the rules.
    if (merger.conflicts.some(({ choice }) => !choice)) continue;
    const before = open(held.get(name));
    if (changedFiles(before, after).length === 0) continue;
    const origin = after === scenes.b ? stored.b : stored.a;
    const [{ assetId } = { assetId: undefined }] = origin.toSorted(
      (x, y) => Number(y.collection !== sides.base.name) - Number(x.collection !== sides.base.name),
    );
    const [source] = assetId === undefined ? [] : await assetsById(tx, [assetId]);
    yield {
      ...provenance,
      parent: source && { assetId: source.id, number: source.revision },
      collection: into.name,
      name,
      before,
      after,
      // Only a fault that neither side had is the merge's own.
      baseline: after === scenes.a || after === scenes.b ? null : scenes.a,
      otherBaseline: scenes.b,
      hidesGame: after.files.length === 0 ? stored.base.length > 0 : undefined,
    };
  }
}

async function mergeEntries({ tx, merger, sides, into }: Merge): Promise<void> {
  const stock = await stockOf(tx, into);
  const [a, b] = [await extraEntriesOf(tx, sides.a, stock), await extraEntriesOf(tx, sides.b, stock)];
  merger.within = 'cuts.img';
  const entries = [...new Set([...a, ...b].map(({ slot }) => slot))].flatMap((slot) => {
    const own = mapThree({ base: [], a, b }, (files) => files.find((file) => file.slot === slot));
    return (
      merger.settle(
        slot,
        own,
        ({ size, sha256 }) => `${count(size, 'byte')}, SHA-256 ${sha256.slice(0, 12)}`,
      ) ?? []
    );
  });
  await storeExtraEntries(tx, into, entries);
}

async function openMerge(tx: Db, request: MergeRequest): Promise<Pick<Merge, 'sides' | 'into'>> {
  const [a, b] = [await requireCollection(tx, request.a), await requireCollection(tx, request.b)];
  const game = [a, b].find(({ base }) => !base);
  if (game)
    throw new InputError(
      'NOT_A_MOD',
      `"${game.name}" is no mod. A mod's files are imported with --into NAME.`,
    );
  if (a.base !== b.base)
    throw new InputError(
      'WRONG_GAME',
      `"${a.name}" is a mod of "${a.base}", and "${b.name}" of "${b.base}".`,
    );
  const base = await findCollection(tx, gameCollectionOf(a));
  if (!base)
    throw new InputError(
      'FILE_MISSING',
      `A merge needs the game that both stand on. Import it into "${a.base}" first.`,
    );
  const into = await ensureCollection(tx, requireCollectionName(request.into), {
    game: requireGame(a),
    gameCollection: base.name,
  });
  const isEmpty = async (): Promise<boolean> =>
    (await tx.prisma.asset.count({
      where: { collectionName: into.name, revision: { gt: 0 }, deleted: false },
    })) === 0;
  if (into.base !== base.name || !([a.name, b.name].includes(into.name) || (await isEmpty())))
    throw new InputError(
      'NAME_TAKEN',
      `"${into.name}" has files of its own. Merge into a new mod, or into "${a.name}" or "${b.name}".`,
      { field: ['into'] },
    );
  return { sides: { base, a, b }, into };
}

/** Merges two mods against their game, as one commit. */
export async function mergeMods(store: Store, request: MergeRequest): Promise<MergeReport> {
  const choices = new Map(request.choices?.map(({ id, side }) => [id, side]));
  const merger = new Merger((id) => choices.get(id) ?? request.prefer ?? undefined);
  const { conflicts, warnings } = merger;
  try {
    return await transact(store, request, async (tx) => {
      const { sides, into } = await openMerge(tx, request);
      const merge: Merge = {
        tx,
        merger,
        sides,
        into,
        provenance: { kind: 'MERGE', summary: `merge of ${sides.a.name} and ${sides.b.name}` },
      };
      merge.into = await mergeSettings(merge);
      await mergeEntries(merge);
      async function* changes(): AsyncIterable<Change> {
        yield* textChanges(merge);
        yield* sceneChanges(merge);
      }
      const outcomes = await commit(tx, changes());
      const stray = [...choices.keys()].find((id) => conflicts.every((conflict) => conflict.id !== id));
      if (stray !== undefined)
        throw new InputError(
          'NOT_FOUND',
          `These mods have no conflict "${stray}". One of them may have changed.`,
          { field: ['choices'] },
        );
      if (conflicts.some(({ choice }) => !choice)) throw new Unsettled();
      return { ...changeReportOf(outcomes, warnings), conflicts };
    });
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    return { changed: [], warnings: [], conflicts };
  }
}
