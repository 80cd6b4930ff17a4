import type { Model } from '../../../animation/model/model.js';
import { InputError } from '../../../core/input-error.js';
import { ModdedFolder } from '../../../disk/modded-folder.js';
import { readCutsceneClothes } from '../../../formats/map/clothes.js';
import { readEffects } from '../../../formats/map/effects.js';
import { readDff, type Dff } from '../../../formats/renderware/dff.js';
import { readTxd, type TxdTexture } from '../../../formats/renderware/txd.js';
import { dffFile, txdFile } from '../../../kinds/models.js';
import type { EffectFiles } from '../../../stage/set/effects.js';
import { dressedPlayer } from '../../../stage/set/player.js';
import { GENERIC, type ModelFiles } from '../../../stage/set/scenery.js';
import type { Gap } from '../../../stage/stage.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { rememberedFolderOf } from '../game-folders.js';
import { overlayOf, searchOrderOf } from '../overlay.js';
import { mapFilesOf } from './mod-files.js';
import type { StoredMap } from './stored-map.js';

/** The models, textures and effects of a collection's map: those that it holds, and else those in the game's folder. */
export class WorldFiles implements ModelFiles {
  readonly isGone: boolean;
  readonly #faults: string[] = [];
  readonly #folder: ModdedFolder;

  constructor(
    private readonly db: Db,
    private readonly collection: Collection,
    { record }: StoredMap,
  ) {
    const { root = '', isGone = true, problem } = rememberedFolderOf(db, collection, 'map') ?? {};
    this.isGone = isGone;
    this.#folder = new ModdedFolder(root, record, mapFilesOf(db, collection));
    if (problem) this.#faults.push(problem);
  }

  /** What was wrong with the files that have been asked for. */
  get gaps(): Gap[] {
    const archives = this.isGone ? [] : Array.from(this.#folder.faults, (fault) => fault.join(': '));
    return [...this.#faults, ...archives].map((name) => ({ kind: 'FILE', name }));
  }

  dff(model: string): Dff | undefined {
    return this.#attempt(`${model}.dff`, (name) => {
      const bytes = this.#stored(dffFile.assetKind, name) ?? this.#folder.entry(name);
      return bytes && readDff(bytes);
    });
  }

  txd(dictionary: string, archives?: string[]): TxdTexture[] | undefined {
    const folder = this.#folder;
    const stored = this.#attempt(`${dictionary}.txd`, (name) => {
      const bytes =
        this.#stored(txdFile.assetKind, name) ?? folder.entryIn(archives ?? folder.archives, name);
      return bytes && readTxd(bytes).textures;
    });
    if (dictionary !== GENERIC) return stored;
    const loose =
      this.#attempt(folder.record.list, () => [...folder.record.generic, ...folder.listedAs('texdiction')]) ??
      [];
    return [...(stored ?? []), ...loose.flatMap((path) => this.#loose(path, readTxd)?.textures ?? [])];
  }

  effects(): EffectFiles | undefined {
    const paths = this.#folder.record.effects;
    if (!paths) return undefined;
    const own = this.txd(paths.textures.replace(/.*\/|\.txd$/g, ''), []);
    return {
      effects: this.#loose(paths.definitions, readEffects) ?? [],
      textures: own ?? this.#loose(paths.textures, readTxd)?.textures ?? [],
    };
  }

  /** Undefined where the game has no part of him. */
  player(gaps: Gap[]): Model | undefined {
    const { wardrobe } = this.#folder.record;
    if (!wardrobe) return undefined;
    const archives = [wardrobe.archive];
    const clumpsOf = (name: string): Dff[] => {
      const bytes = this.#stored(dffFile.assetKind, name) ?? this.#folder.entryIn(archives, name);
      return bytes
        ? Array.from({ length: Math.min(3, readDff(bytes).clumpCount) }, (_, index) => readDff(bytes, index))
        : [];
    };
    const clothes = {
      clumps: (model: string) => this.#attempt(`${model}.dff`, clumpsOf) ?? [],
      textures: (dictionary: string) => this.txd(dictionary, archives) ?? [],
      swaps: this.#loose(wardrobe.rules, readCutsceneClothes) ?? new Map<string, string>(),
    };
    return dressedPlayer(clothes, this.dff(wardrobe.actor), gaps);
  }

  #stored(kind: string, name: string): Uint8Array | undefined {
    const file = overlayOf(this.db, searchOrderOf(this.collection), kind, [name]).get(name);
    return file && readBlob(this.db.sql, file.sha256);
  }

  #loose<Document>(path: string, read: (bytes: Uint8Array) => Document): Document | undefined {
    return this.#attempt(path, () => {
      const bytes = this.#folder.read(path);
      return bytes && read(bytes);
    });
  }

  /** A file that cannot be read costs only itself. */
  #attempt<Document>(name: string, read: (name: string) => Document | undefined): Document | undefined {
    try {
      return read(name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#faults.push(`${name}: ${error.message}`);
      return undefined;
    }
  }
}
