import { MODEL_FACT } from '../../../kinds/models.js';
import { labelOf } from '../../../scenes/script.js';
import type { TextSource } from '../../../scenes/subtitle-text.js';
import { factsOfTypes } from '../../db/sql/assets.js';
import { modelsCastIn } from '../../db/sql/searches.js';
import type { Db } from '../../db/store.js';
import { gameCollectionOf, type Collection } from '../collections.js';
import { layersOf } from '../overlay.js';
import { stockVehicleOf } from '../stock-names.js';
import { textSourcesOf } from '../text/game-text.js';

export interface Vehicle {
  name: string;
  /** The game's files do not name it, and the built-in list does. */
  isModelLabelled: boolean;
}

export type VehicleNamer = (model: string) => Vehicle | null;

/** One statement serves all the collections. */
export function vehicleNamersOf(db: Db, collections: readonly Collection[]): VehicleNamer[] {
  const facts = factsOfTypes(db, [MODEL_FACT.vehicle, MODEL_FACT.parent], collections.flatMap(layersOf));
  return collections.map((collection) => {
    const inOrder = layersOf(collection)
      .toReversed()
      .flatMap((layer) => facts.filter(({ collectionName }) => collectionName === layer));
    const values = new Map(inOrder.map(({ type, key, value }) => [`${type} ${key}`, value]));
    function valueOf(type: string, key?: string): string | undefined {
      const json = key && values.get(`${type} ${key}`);
      return json ? (JSON.parse(json) as string) : undefined;
    }
    let texts: TextSource[] | undefined;

    return (model) => {
      // A vehicle that was made for cutscenes takes its textures from the ordinary one.
      const key =
        valueOf(MODEL_FACT.vehicle, model) ?? valueOf(MODEL_FACT.vehicle, valueOf(MODEL_FACT.parent, model));
      const own = key && labelOf((texts ??= textSourcesOf(db, collection)), key.toUpperCase());
      const name = own || stockVehicleOf(gameCollectionOf(collection), model);
      return name ? { name, isModelLabelled: !own } : null;
    };
  });
}

/** The vehicles that the collections' own scenes cast. */
export function vehiclesCastIn(
  db: Db,
  collections: readonly Collection[],
): (Vehicle & { model: string; collectionName: string })[] {
  const names = collections.map(({ name }) => name);
  const namers = vehicleNamersOf(db, collections);
  return modelsCastIn(db, names).flatMap((role) => {
    const vehicle = namers[names.indexOf(role.collectionName)]?.(role.model);
    return vehicle ? [{ ...role, ...vehicle }] : [];
  });
}
