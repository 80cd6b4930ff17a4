import { Option } from 'commander';
import { type ChangeReport, changeReportOf } from '../../catalog/changes/change.js';
import { removeCollection, restoreCollection } from '../../catalog/changes/collections.js';
import { commit, type Guard, transact } from '../../catalog/history/commit.js';
import { deletionOf, droppingOf, restorationOf } from '../../catalog/changes/scene-history.js';
import type { Db } from '../../catalog/db/store.js';
import { parseId } from '../../catalog/contents/ids.js';
import { InputError } from '../../core/input-error.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, jsonOption } from '../options.js';
import { printOutcomes } from '../output.js';

interface Flags extends Guard {
  undo?: boolean;
  drop?: boolean;
  json?: boolean;
}

async function apply(tx: Db, id: string, { undo, drop }: Flags): Promise<ChangeReport['changed']> {
  if (parseId(id).name === '') {
    if (drop) throw new InputError('INVALID_VALUE', `--drop takes a mod's scene, such as ${id}/intro1a.`);
    await (undo ? restoreCollection : removeCollection)(tx, parseId(id).collection);
  } else if (drop) return changeReportOf(await commit(tx, await droppingOf(tx, id, {}))).changed;
  else await commit(tx, [await (undo ? restorationOf(tx, id) : deletionOf(tx, id, { hideGame: true }))]);
  return [{ id, changes: [undo ? 'restored' : 'removed; --undo brings it back'] }];
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<id...>', 'scenes or collections')
    .addOption(new Option('--drop', "remove only a mod's changes to a scene and its words").conflicts('undo'))
    .option('--undo', 'bring back what was removed')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (ids: string[], flags: Flags) => {
      const changed = await withExistingCatalog(cli, (store) =>
        transact(store, flags, async (tx) => {
          const all: ChangeReport['changed'] = [];
          for (const id of ids) all.push(...(await apply(tx, id, flags)));
          return all;
        }),
      );
      printOutcomes(cli, { changed, warnings: [] }, flags);
    });
};
