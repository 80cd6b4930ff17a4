import { Option } from 'commander';
import { queryRunner } from '../../api/run-query.js';
import { collectionFacts } from '../../catalog/contents/look-ups/collection-facts.js';
import { requireCollection } from '../../catalog/contents/look-ups/index.js';
import type { Db } from '../../catalog/db/store.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import type { SearchGroup, SearchHit } from '../../generated/graphql.js';
import { clock } from '../../render/clock.js';
import { SEARCH_KINDS } from '../../render/search-words.js';
import { withFilledCatalog } from '../catalog.js';
import { collectionsOption } from '../format-options.js';
import type { DefineCommand } from '../invocation.js';
import { csvOption, jsonOption, wholeNumber } from '../options.js';
import { printRows, type TableFormat } from '../rows.js';

const SEARCH = `query ($text: String!, $kinds: [SearchKind!], $first: Int, $collections: [String!], $language: String) {
  search(text: $text, kinds: $kinds, first: $first, collections: $collections, language: $language) {
    kind title detail language sceneTimeMs scene { id mission(language: $language) } animationFile { id }
    scriptCommand { game } character { collection { name } }
  }
  searchGroups(text: $text, kinds: $kinds, first: 0, collections: $collections, language: $language) { kind totalCount }
}`;

/** A mistyped name would only find nothing. */
async function requireScope(db: Db, { collection: names = [], language }: Options): Promise<void> {
  for (const name of names) requireCollection(db, name);
  if (language === undefined) return;
  const known = [...new Set((await collectionFacts(db)).flatMap(({ languages }) => languages))].sort();
  if (!known.includes(language.toLowerCase()))
    throw new InputError(
      'NOT_FOUND',
      `There is no text in "${language}". The languages are: ${known.join(', ') || 'none'}.`,
    );
}

interface Options extends TableFormat {
  limit: number;
  kind?: string;
  collection?: string[];
  language?: string;
}

function idOf({ kind, title, scene, animationFile, scriptCommand, character }: SearchHit): string {
  if (character) return `character:${character.collection.name}/${title}`;
  if (scriptCommand) return `${scriptCommand.game.toLowerCase()}:${title}`;
  return animationFile?.id ?? scene?.id ?? `${kind.toLowerCase()}:${title}`;
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<text...>', 'the words to look for')
    .option('--limit <number>', 'how many results to list', wholeNumber(1, LIMITS.pageSize), 50)
    .addOption(
      new Option('--kind <kind>', 'only results of this kind').choices(
        SEARCH_KINDS.map((kind) => kind.toLowerCase()),
      ),
    )
    .addOption(collectionsOption('search only this game or mod'))
    .option('--language <name>', 'only the lines of this GXT file, such as french')
    .addOption(jsonOption())
    .addOption(csvOption())
    .action(async (words: string[], options: Options) => {
      const text = words.join(' ');
      const variables = {
        text,
        kinds: options.kind?.toUpperCase(),
        first: options.limit,
        collections: options.collection,
        language: options.language,
      };
      const { search, searchGroups } = await withFilledCatalog(cli, async (store) => {
        await requireScope(store.reader, options);
        return queryRunner(store)<{ search: SearchHit[]; searchGroups: SearchGroup[] }>(SEARCH, variables);
      });
      const rows = search.map((hit) => ({
        kind: hit.kind.toLowerCase(),
        id: idOf(hit),
        title: (hit.kind === 'MISSION' && hit.scene?.mission) || hit.title,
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
