import { Option } from 'commander';
import { queryRunner } from '../../api/run-query.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import type { SearchGroup, SearchHit } from '../../generated/graphql.js';
import { clock } from '../../render/clock.js';
import { SEARCH_KINDS } from '../../render/search-words.js';
import { withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { csvOption, jsonOption, wholeNumber } from '../options.js';
import { printRows, type TableFormat } from '../rows.js';

const SEARCH = `query ($text: String!, $kinds: [SearchKind!], $first: Int) {
  search(text: $text, kinds: $kinds, first: $first) {
    kind title detail language sceneTimeMs scene { id } animationFile { id } scriptCommand { game }
  }
  searchGroups(text: $text, kinds: $kinds, first: 0) { kind totalCount }
}`;

interface Options extends TableFormat {
  limit: number;
  kind?: string;
}

function idOf({ kind, title, scene, animationFile, scriptCommand }: SearchHit): string {
  if (scriptCommand) return `${scriptCommand.game.toLowerCase()}:${title}`;
  return animationFile?.id ?? scene?.id ?? `${kind.toLowerCase()}:${title}`;
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<text...>')
    .option('--limit <number>', 'the most results', wholeNumber(1, LIMITS.pageSize), 50)
    .addOption(
      new Option('--kind <kind>', 'only results of this kind').choices(
        SEARCH_KINDS.map((kind) => kind.toLowerCase()),
      ),
    )
    .addOption(jsonOption())
    .addOption(csvOption())
    .action(async (words: string[], options: Options) => {
      const text = words.join(' ');
      const variables = { text, kinds: options.kind?.toUpperCase(), first: options.limit };
      const { search, searchGroups } = await withFilledCatalog(cli, (store) =>
        queryRunner(store)<{ search: SearchHit[]; searchGroups: SearchGroup[] }>(SEARCH, variables),
      );
      const rows = search.map((hit) => ({
        kind: hit.kind.toLowerCase(),
        id: idOf(hit),
        title: hit.title,
        detail: hit.detail,
        language: hit.language,
        time: typeof hit.sceneTimeMs === 'number' ? clock(hit.sceneTimeMs, 1) : null,
      }));
      await printRows(cli, ['kind', 'id', 'title', 'detail', 'language', 'time'], rows, options);
      if (rows.length === 0) cli.say(`Nothing matches "${text}".`);
      if (searchGroups.reduce((total, { totalCount }) => total + totalCount, 0) > rows.length) {
        const counts = searchGroups.map(({ kind, totalCount }) => count(totalCount, kind.toLowerCase()));
        cli.say(
          `These are the first ${rows.length} of ${counts.join(', ')}. Add words, name a --kind, or raise --limit.`,
        );
      }
    });
};
