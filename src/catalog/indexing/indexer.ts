import { zlib } from '../../kinds/codecs.js';
import { diagnosticOf, type Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import type { XDocument } from '../../formats/x/document.js';
import { readX } from '../../formats/x/read.js';
import { checkScene } from '../../scenes/check.js';
import { definesScene, type SceneFile } from '../../scenes/scene-file.js';
import { fileOf, openScene, type Scene } from '../../scenes/scene.js';
import { loadFiles, type Asset } from '../assets.js';
import { withBorrowedFiles } from '../borrowed-files.js';
import { requireCollection } from '../collections.js';
import type { Db } from '../database/store.js';
import { surroundingsOf, type Surroundings } from '../surroundings.js';
import { addIfpRows, addXRows } from './animation-rows.js';
import { RowBuffer } from './row-buffer.js';
import { addSceneRows, type Note } from './scene-rows.js';

/** Raise this when a reader or rule changes what a file gives. Catalogs then index themselves again on opening. */
export const INDEX_VERSION = 1;

/** Fills the index tables from files, within one transaction. Nothing is complete until `finish`. */
export class Indexer {
  private readonly rows = new RowBuffer();
  private readonly surroundings = new Map<string, Surroundings>();
  private readonly droppedModels = new Set<string>();

  constructor(private readonly tx: Db) {}

  async surroundingsOf(collectionName: string): Promise<Surroundings> {
    const known =
      this.surroundings.get(collectionName) ??
      surroundingsOf(this.tx, await requireCollection(this.tx, collectionName));
    this.surroundings.set(collectionName, known);
    return known;
  }

  async indexScene(asset: Asset, own: Scene): Promise<void> {
    this.clear(asset);
    if (asset.deleted) return;
    const { collection, texts, context } = await this.surroundingsOf(asset.collectionName);
    const { scene } = withBorrowedFiles(this.tx, collection, own);
    const [note] = this.tx.sql.jsonRows<Note>(
      `SELECT json_object('description', description, 'mission', mission) AS row FROM SceneNote WHERE game = ? AND name = ?`,
      [scene.game, asset.name],
    );
    const file = fileOf(own, 'ifp');
    if (file && own.ifp) addIfpRows(this.rows, asset, file, own.ifp);

    if (note || scene.files.some(definesScene)) {
      addSceneRows(this.rows, asset, scene, note, texts);
      this.addDiagnostics(asset, checkScene(scene, context));
    } else {
      this.addDiagnostics(asset, scene.ifp?.diagnostics ?? [], file);
    }
  }

  indexXFile(asset: Asset, file: SceneFile, document: XDocument): void {
    this.clear(asset);
    addXRows(this.rows, asset, file, document);
    this.addDiagnostics(asset, document.diagnostics, file);
  }

  /** A GXT has no rows of its own: the scenes that quote it do. */
  indexGxt(asset: Asset): void {
    this.clear(asset);
    this.surroundings.clear();
  }

  /** Indexes an asset from its stored bytes. */
  async reindex(asset: Asset): Promise<void> {
    if (asset.kind === 'GXT') return this.indexGxt(asset);
    const files = loadFiles(this.tx, asset);
    const { game } = (await this.surroundingsOf(asset.collectionName)).collection;
    try {
      if (asset.kind === 'X_FILE' && files[0]) this.indexXFile(asset, files[0], readX(files[0].bytes, zlib));
      else if (game) await this.indexScene(asset, openScene(asset.name, game, files));
    } catch (error) {
      // Should a later reader refuse what an earlier one took, the old rows stay and the catalog still opens.
      if (!(error instanceof InputError)) throw error;
      this.tx.sql.execute('DELETE FROM Diagnostic WHERE assetId = ?', [asset.id]);
      this.addDiagnostics(asset, [diagnosticOf(error)], files[0]);
      this.markCurrent(asset);
    }
  }

  finish(): void {
    const { sql } = this.tx;
    this.rows.flush(sql);
    if (this.droppedModels.size === 0) return;
    sql.execute(
      `DELETE FROM Model WHERE name IN (SELECT value FROM json_each(?))
       AND NOT EXISTS (SELECT 1 FROM CastMember WHERE modelName = Model.name)`,
      [JSON.stringify([...this.droppedModels])],
    );
  }

  private addDiagnostics(asset: Asset, diagnostics: Diagnostic[], about?: SceneFile): void {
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

  private clear(asset: Asset): void {
    const { sql } = this.tx;
    // Between assets, every row's parent is in the buffer or written already.
    if (this.rows.isFull) this.rows.flush(sql);
    for (const [name] of sql.execute('SELECT modelName FROM CastMember WHERE sceneId = ?', [asset.id]).rows) {
      this.droppedModels.add(name as string);
    }
    for (const table of ['Scene', 'AnimationFile', 'Diagnostic', 'SearchEntry']) {
      sql.execute(`DELETE FROM ${table} WHERE assetId = ?`, [asset.id]);
    }
    this.markCurrent(asset);
  }

  private markCurrent(asset: Asset): void {
    this.tx.sql.execute('UPDATE Asset SET indexVersion = ? WHERE id = ?', [INDEX_VERSION, asset.id]);
  }
}

/** Runs `work` with an indexer and writes out what it gathered. An asset may be indexed once in each. */
export async function indexing<T>(tx: Db, work: (indexer: Indexer) => T | Promise<T>): Promise<T> {
  const indexer = new Indexer(tx);
  const result = await work(indexer);
  indexer.finish();
  return result;
}
