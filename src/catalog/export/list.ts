import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { outputOf, safeFileName } from '../../disk/output.js';
import { toCsv } from '../../render/csv.js';
import { requireCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { findScenes, type SceneRow, scenesById } from '../contents/look-ups/scenes.js';
import { creditOf, DESCRIPTION_CREDIT } from '../contents/seed.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import type { ExportFormat } from './format.js';

/** A cutscene list for each collection named, which a spreadsheet opens and `import` reads back. */
export const listFormat: ExportFormat = {
  export(db, ids) {
    const scenes: SceneRow[] = [];
    for (const id of ids) {
      const { collection, name } = parseId(id);
      if (name === '') requireCollection(db, collection);
      else requireStoredScene(db, id);
      const own =
        name === '' ? findScenes(db, [{ collection }]) : scenesById(db, [id]).flatMap((scene) => scene ?? []);
      if (own.length === 0) throw new InputError('NOT_FOUND', `"${id}" has no scenes to list.`);
      scenes.push(...own);
    }
    const outputs = groupBy(scenes, ({ collectionName }) => collectionName).map(([collection, own]) => {
      const rows = new Map(own.map(({ name, description, mission }) => [name, [name, description, mission]]));
      // The reader passes over a row that starts with "#".
      const credit = own.some(creditOf) ? [[`# ${DESCRIPTION_CREDIT}`, null, null]] : [];
      return outputOf(
        safeFileName(`${collection}.csv`),
        toCsv(['name', 'description', 'mission'], [...rows.values(), ...credit]),
      );
    });
    return { outputs };
  },
};
