import { type Diagnostic, diagnosticOf } from '../../../core/diagnostic.js';
import { groupBy } from '../../../core/group-by.js';
import { InputError } from '../../../core/input-error.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { indexOfIfp } from '../../../kinds/ifp.js';
import { standaloneKindOf } from '../../../kinds/index.js';
import type { Reading, StandaloneKind } from '../../../kinds/kind.js';
import { checkScene } from '../../../scenes/check.js';
import { definesScene, type NamedFile, type SceneFile } from '../../../scenes/scene-file.js';
import { fileOf, openScene, type Scene, withScript } from '../../../scenes/scene.js';
import { type Asset, loadFiles, storedFiles } from '../../contents/assets.js';
import { requireCollection } from '../../contents/collections.js';
import type { Db } from '../../db/store.js';
import { keyedSubtitlesOf } from '../../contents/look-ups/scene-contents.js';
import { withBorrowedFiles } from '../../contents/overlay.js';
import {
  clearIndexRows,
  dropUncastModels,
  modelsOfScene,
  noteOfScene,
  setIndexVersion,
} from '../../db/sql/indexing.js';
import { type Surroundings, surroundingsOf } from '../../contents/surroundings.js';
import { addAnimationRows } from './animation-rows.js';
import { RowBuffer } from './row-buffer.js';
import { addSceneRows, addWordRows } from './scene-rows.js';
import { INDEX_VERSION } from '../../db/index-version.js';

/** Fills the index tables from files, within one transaction. Nothing is complete until `finish`. */
export class Indexer {
  private readonly rows = new RowBuffer();
  private readonly buffered = new Set<number>();
  private readonly surroundings = new Map<string, Surroundings>();
  private readonly droppedModels = new Set<string>();

  constructor(private readonly tx: Db) {}

  async surroundingsOf(collectionName: string): Promise<Surroundings> {
    const known =
      this.surroundings.get(collectionName) ??
      (await surroundingsOf(this.tx, await requireCollection(this.tx, collectionName)));
    this.surroundings.set(collectionName, known);
    return known;
  }

  /** For when a file that scenes are read against has changed. */
  forgetSurroundings(): void {
    this.surroundings.clear();
  }

  async indexScene(asset: Asset, own: Scene): Promise<void> {
    this.clear(asset);
    if (asset.deleted) return;
    const surroundings = await this.surroundingsOf(asset.collectionName);
    const { collection, scripts, context } = surroundings;
    const { scene: whole, lenderId } = withBorrowedFiles(this.tx, collection, own);
    const scene = withScript(whole, scripts.get(asset.name));
    const [note] = noteOfScene(this.tx, scene.game, asset.name);
    const file = fileOf(own, 'ifp');
    if (file && own.ifp) addAnimationRows(this.rows, asset, file, indexOfIfp(own.ifp));
    if (note || scene.files.some(definesScene)) {
      addSceneRows(this.rows, asset, scene, note, surroundings, scene.ifp && (file ? asset.id : lenderId));
      this.addDiagnostics(asset, checkScene(scene, context));
    } else {
      this.addDiagnostics(asset, scene.ifp?.diagnostics ?? [], file);
    }
  }

  /** `document` saves reading the file again. */
  indexFile(
    asset: Asset,
    kind: StandaloneKind,
    reading: Reading,
    given?: { file: SceneFile; document: unknown },
  ): void {
    const file = kind.index && (given?.file ?? loadFiles(this.tx, asset)[0]);
    const document = file && (given?.document ?? kind.read(file.bytes, reading));
    this.clear(asset);
    if (!file) return;
    const { animations, facts = [] } = kind.index?.(document) ?? {};
    if (animations) addAnimationRows(this.rows, asset, file, animations);
    this.rows.add(
      'Fact',
      facts.map(({ type, key, value = null }, index) => ({
        assetId: asset.id,
        index,
        type,
        key,
        value: JSON.stringify(value),
      })),
    );
    this.addDiagnostics(asset, kind.check(document, reading), file);
  }

  /** Indexes an asset from its stored bytes. */
  async reindex(asset: Asset, collection: Collection): Promise<void> {
    const { game, removedAt } = collection;
    const kind = standaloneKindOf(asset.kind);
    try {
      if (kind && !removedAt) this.indexFile(asset, kind, { assetName: asset.name, game });
      else if (game && !removedAt)
        await this.indexScene(asset, openScene(asset.name, game, loadFiles(this.tx, asset)));
      else this.clear(asset);
    } catch (error) {
      // Should a later reader refuse what an earlier one took, the old rows stay and the catalog still opens.
      if (!(error instanceof InputError)) throw error;
      await this.tx.prisma.diagnostic.deleteMany({ where: { assetId: asset.id } });
      this.addDiagnostics(asset, [diagnosticOf(error)], storedFiles(this.tx, asset.id, asset.revision)[0]);
      setIndexVersion(this.tx, INDEX_VERSION, asset.id);
    }
  }

  /** Looks up the words of these scenes again, which takes none of their files. */
  async reindexWords(scenes: readonly { assetId: number; collectionName: string }[]): Promise<void> {
    this.flush();
    const ids = scenes.map(({ assetId }) => assetId);

    await this.tx.prisma.subtitleText.deleteMany({ where: { sceneId: { in: ids } } });
    await this.tx.prisma.searchEntry.deleteMany({ where: { assetId: { in: ids }, kind: 'LINE' } });
    for (const [collectionName, own] of groupBy(scenes, (scene) => scene.collectionName)) {
      const { collection, texts } = await this.surroundingsOf(collectionName);
      const subtitles = await keyedSubtitlesOf(
        this.tx,
        own.map(({ assetId }) => assetId),
        collection,
      );
      for (const [assetId, lines] of subtitles) addWordRows(this.rows, assetId, lines, texts);
    }
    this.flush();
  }

  finish(): void {
    this.flush();
    if (this.droppedModels.size > 0) dropUncastModels(this.tx, [...this.droppedModels]);
  }

  flush(): void {
    this.rows.flush(this.tx.sql);
    this.buffered.clear();
  }

  private addDiagnostics(asset: Asset, diagnostics: Diagnostic[], about?: NamedFile): void {
    this.rows.add(
      'Diagnostic',
      diagnostics.map(({ severity, code, message, file = about?.name, line, source }, index) => ({
        assetId: asset.id,
        index,
        severity,
        code,
        message,
        file,
        line,
        source,
      })),
    );
  }

  private clear({ id }: Asset): void {
    // Between assets, every row's parent is in the buffer or written already.
    if (this.rows.isFull || this.buffered.has(id)) this.flush();
    this.buffered.add(id);
    for (const { modelName } of modelsOfScene(this.tx, id)) this.droppedModels.add(modelName);
    for (const clear of clearIndexRows) clear(this.tx, id);
    setIndexVersion(this.tx, INDEX_VERSION, id);
  }
}

/** Runs `work` with an indexer and writes out what it gathered. */
export async function indexing<T>(tx: Db, work: (indexer: Indexer) => T | Promise<T>): Promise<T> {
  const indexer = new Indexer(tx);
  const result = await work(indexer);
  indexer.finish();
  return result;
}
