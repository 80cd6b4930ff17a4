import { statSync } from 'node:fs';
import { backUpCatalog, type BackupOptions } from '../../catalog/actions/backup.js';
import { count } from '../../core/wording.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { jsonOption, outPath } from '../options.js';

export const define: DefineCommand = (command, cli) => {
  command
    .requiredOption('--out <file>', 'the copy to write', outPath(cli))
    .option('--without-removed', 'leave out the games and mods that you have removed')
    .option('--force', 'replace an existing file')
    .addOption(jsonOption())
    .action(async (options: BackupOptions & { out: string; json?: boolean }) => {
      const { out: file } = options;
      await withExistingCatalog(cli, (store) => backUpCatalog(store, file, options));
      const { size } = statSync(file);
      if (options.json) cli.printJson({ file, size });
      else cli.print(`Wrote ${file} (${count(size, 'byte')}).`);
    });
};
