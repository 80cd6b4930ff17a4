import { InputError } from '../../core/input-error.js';
import { findCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { splitModPath } from '../contents/mod-paths.js';
import type { Store } from '../db/store.js';
import { changeReportOf, type ChangeReport, type Outcome } from '../history/commit.js';
import { transact, type Guard, type Numbered, type Tx } from '../history/transact.js';
import { pathOf } from '../mods/file-parts.js';
import type { Part } from '../mods/part.js';
import { partsHeldBy, storeParts } from '../mods/parts.js';
import { removeIn, restoreIn } from './collections.js';
import { deletionOf, droppingOf, restorationOf } from './scene-history.js';

export interface Removal extends Guard {
  /** Brings back what was removed. */
  undo?: boolean;
  /** Takes away only a mod's changes to a scene and its words. */
  drop?: boolean;
}

/** Takes a file or a language of its own out of a mod. Undefined if the id names none. */
function removeFile(tx: Tx, id: string): Outcome[] | undefined {
  const { collection: collectionName, name } = parseId(id);
  const mod = findCollection(tx, collectionName);
  const isNamed = (part: Part): boolean =>
    part.type === 'text'
      ? `${part.name}.gxt` === name
      : part.type === 'file' && [part.name, splitModPath(pathOf(part)).below.toLowerCase()].includes(name);
  const before = mod?.base ? partsHeldBy(tx, mod).find(isNamed) : undefined;
  return mod && before ? storeParts(tx, mod, [{ kind: 'DELETE', before, after: undefined }]) : undefined;
}

function removeOne(tx: Tx, id: string, { undo, drop }: Removal): ChangeReport {
  const { collection, name } = parseId(id);
  const changed = [
    { id, changes: [undo ? 'restored' : 'removed; "cutscenes remove --undo" brings it back'] },
  ];
  if (name === '') {
    if (drop) throw new InputError('INVALID_VALUE', `--drop takes a mod's scene, such as ${id}/intro1a.`);
    (undo ? restoreIn : removeIn)(tx, collection);
    return { changed, warnings: [] };
  }
  const outcomes = (!undo && removeFile(tx, id)) || (drop && droppingOf(tx, id, {}).store());
  if (outcomes) return { changed: changeReportOf(outcomes).changed, warnings: [] };
  const plan = undo ? restorationOf(tx, id) : deletionOf(tx, id, { hideGame: true });
  plan.store();
  return { changed, warnings: plan.warnings ?? [] };
}

/** Scenes, collections and a mod's files, as one change. */
export function remove(
  store: Store,
  ids: readonly string[],
  request: Removal,
): Promise<ChangeReport & Numbered> {
  const summary = request.undo ? 'restore' : request.drop ? 'sceneDrop' : 'remove';
  return transact(store, summary, request, (tx) => {
    const reports = ids.map((id) => removeOne(tx, id, request));
    return {
      changed: reports.flatMap(({ changed }) => changed),
      warnings: reports.flatMap(({ warnings }) => warnings),
    };
  });
}
