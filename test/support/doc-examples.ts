import { readdirSync, readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';

export const projectFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

const pagesIn = (folder) =>
  readdirSync(new URL(`../../${folder}`, import.meta.url)).flatMap((name) =>
    name.endsWith('.md') ? `${folder}/${name}` : [],
  );

export const PAGES = ['README.md', ...pagesIn('docs/guides'), ...pagesIn('docs')];

/** Splits at spaces outside double quotes, as cmd.exe and sh both do. */
const wordsOf = (line) =>
  Array.from(line.replace(/\s+#.*/, '').matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word);

/**
 * The examples of a page, in order: each `cutscenes` line of an sh block, and each graphql or js block.
 * A csv block is saved under the name after "csv". A text or json block straight after one is what it must give.
 */
export function examplesIn(page) {
  const tokens = new MarkdownIt().parse(projectFile(page), {});
  return tokens.flatMap(({ type, info, content }, index) => {
    const next = tokens[index + 1];
    const shown = (language) => (next?.type === 'fence' && next.info === language ? next.content : undefined);
    if (type !== 'fence') return [];
    if (info === 'graphql') return [{ query: content, data: shown('json') && JSON.parse(shown('json')) }];
    if (info.startsWith('csv ')) return [{ file: info.slice(4), content }];
    if (info === 'js') return [{ program: content, output: shown('text') }];
    const commands = info === 'sh' ? content.split('\n').filter((line) => line.startsWith('cutscenes ')) : [];
    return commands.map((line, at) => ({
      args: wordsOf(line).slice(1),
      output: at === commands.length - 1 ? shown('text') : undefined,
    }));
  });
}
