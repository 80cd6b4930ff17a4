import { queryRunner } from '../../api/run-query.js';
import { LIMITS } from '../../core/limits.js';
import type { SearchHit } from '../../generated/graphql.js';
import { clock } from '../../render/clock.js';
import { withFilledCatalog } from '../catalog.js';
import { csvOption, jsonOption, wholeNumber } from '../options.js';
import { printRows, type TableFormat } from '../output.js';
import type { DefineCommand } from '../invocation.js';

const SEARCH = `query ($text: String!, $first: Int) {
  search(text: $text, first: $first) { kind title detail language sceneTimeMs scene { id } animationFile { id } }
}`;

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<text...>')
    .option('--limit <number>', 'the most results', wholeNumber(1, LIMITS.pageSize), 50)
    .addOption(jsonOption())
    .addOption(csvOption())
    .action(async (words: string[], options: TableFormat & { limit: number }) => {
      const text = words.join(' ');
      const { search } = await withFilledCatalog(cli, (store) =>
        queryRunner(store)<{ search: SearchHit[] }>(SEARCH, { text, first: options.limit }),
      );
      const rows = search.map(({ kind, title, detail, language, sceneTimeMs, scene, animationFile }) => ({
        kind: kind.toLowerCase(),
        id: animationFile?.id ?? scene?.id ?? `model:${title}`,
        title,
        detail,
        language,
        time: typeof sceneTimeMs === 'number' ? clock(sceneTimeMs, 1) : null,
      }));
      printRows(cli, ['kind', 'id', 'title', 'detail', 'language', 'time'], rows, options);
      if (rows.length === 0) cli.say(`Nothing matches "${text}".`);
      if (rows.length === options.limit)
        cli.say(`These are the first ${options.limit}. Add words, or raise --limit.`);
    });
};
