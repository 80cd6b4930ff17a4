import { diagnosticOf, type Diagnostic } from '../../../core/diagnostic.js';
import { groupBy } from '../../../core/group-by.js';
import { InputError } from '../../../core/input-error.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { indexOfIfp } from '../../../kinds/ifp.js';
import { standaloneKindOf } from '../../../kinds/index.js';
import { documentOf } from '../../../kinds/kind.js';
import { checkScene } from '../../../scenes/check.js';
import { definesScene, roleOf, type NamedFile } from '../../../scenes/scene-file.js';
import { fileOf, withScript, type Scene } from '../../../scenes/scene.js';
import {
  bytesOf,
  isAtStart,
  SCENE_KIND,
  storedFiles,
  type Asset,
  type OwnFile,
  type StoredFile,
} from '../../contents/assets.js';
import { findCollection, requireCollection } from '../../contents/collections.js';
import { sceneOfFiles } from '../../contents/laid-over.js';
import { sceneNoteOf } from '../../contents/look-ups/notes.js';
import { keyedSubtitlesOf } from '../../contents/look-ups/scene-contents.js';
import { gameFilesOfScene } from '../../contents/overlay.js';
import { surroundingsOf, type Surroundings } from '../../contents/surroundings.js';
import { INDEX_VERSION } from '../../db/index-version.js';
import {
  clearDiagnostics,
  clearIndexRows,
  clearWordRows,
  dropUncastModels,
  modelsOfScene,
  setIndexVersion,
} from '../../db/sql/indexing.js';
import type { Db } from '../../db/store.js';
import { addAnimationRows } from './animation-rows.js';
import { RowBuffer } from './row-buffer.js';
import { addSceneRows, addWordRows } from './scene-rows.js';

/** Fills the index tables from files, within one transaction. Nothing is complete until `finish`. */
export class Indexer {
  private readonly rows = new RowBuffer();
  private readonly buffered = new Set<number>();
  private readonly surroundings = new Map<string, Surroundings>();
  private readonly droppedModels = new Set<string>();

  constructor(private readonly tx: Db) {}

  surroundingsOf(collectionName: string): Surroundings {
    const known =
      this.surroundings.get(collectionName) ??
      surroundingsOf(this.tx, requireCollection(this.tx, collectionName));
    this.surroundings.set(collectionName, known);
    return known;
  }

  /** For when a file that scenes are read against has changed. */
  forgetSurroundings(): void {
    this.surroundings.clear();
  }

  /** `played` saves laying the files over the game's again. */
  indexScene(asset: Asset, own: readonly OwnFile[], played?: Scene): void {
    const surroundings = this.surroundingsOf(asset.collectionName);
    const { collection, scripts, context } = surroundings;
    const whole = played ?? sceneOfFiles(this.tx, collection, asset.name, own);
    this.clear(asset);
    // A game's list still names a scene whose first import was undone.
    const isUndone = (): boolean => asset.revision > 0 && isAtStart(this.tx, asset, asset.revision);
    if (asset.deleted && (collection.base || !isUndone())) return;

    const scene = withScript(whole, scripts.get(asset.name));
    const note = sceneNoteOf(this.tx, collection, asset.name);
    const file = own.some((each) => roleOf(each) === 'ifp') ? fileOf(scene, 'ifp') : undefined;
    if (file && scene.ifp) addAnimationRows(this.rows, asset, file, indexOfIfp(scene.ifp));
    if (note || scene.files.some(definesScene)) {
      const ifpAssetId =
        scene.ifp && (file ? asset.id : gameFilesOfScene(this.tx, collection, asset.name)[0]?.assetId);
      addSceneRows(
        this.rows,
        asset.deleted ? { ...asset, revision: 0 } : asset,
        scene,
        note,
        surroundings,
        ifpAssetId,
      );
      this.addDiagnostics(asset, checkScene(scene, context));
    } else {
      this.addDiagnostics(asset, scene.ifp?.diagnostics ?? [], file);
    }
  }

  indexFile(asset: Asset, { game }: Collection, stored: StoredFile | undefined): void {
    const kind = standaloneKindOf(asset.kind);
    if (!kind?.index || !stored) return this.clear(asset);
    const file = { ...stored, bytes: bytesOf(this.tx, stored) };
    const reading = { assetName: asset.name, game };
    const document = documentOf(kind, file.bytes, reading);
    this.clear(asset);
    const { animations, facts = [] } = kind.index(document);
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
  reindex(asset: Asset): void {
    const collection = findCollection(this.tx, asset.collectionName);
    const files = storedFiles(this.tx, asset.id, asset.revision);
    try {
      if (!collection) this.clear(asset);
      else if (asset.kind === SCENE_KIND) this.indexScene(asset, files);
      else this.indexFile(asset, collection, files[0]);
    } catch (error) {
      // Should a later reader refuse what an earlier one took, the old rows stay and the catalog still opens.
      if (!(error instanceof InputError)) throw error;
      clearDiagnostics(this.tx, asset.id);
      this.addDiagnostics(asset, [diagnosticOf(error)], files[0]);
      setIndexVersion(this.tx, INDEX_VERSION, asset.id);
    }
  }

  /** Looks up the words of these scenes again, which takes none of their files. */
  reindexWords(scenes: readonly { assetId: number; collectionName: string }[]): void {
    this.flush();
    for (const [collectionName, own] of groupBy(scenes, (scene) => scene.collectionName)) {
      const { collection, texts } = this.surroundingsOf(collectionName);
      const ids = own.map(({ assetId }) => assetId);
      for (const clear of clearWordRows) clear(this.tx, ids);
      for (const [assetId, lines] of keyedSubtitlesOf(this.tx, ids, collection))
        addWordRows(this.rows, assetId, lines, texts);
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
export function indexing<T>(tx: Db, work: (indexer: Indexer) => T): T {
  const indexer = new Indexer(tx);
  const result = work(indexer);
  indexer.finish();
  return result;
}
