import { textLines } from '../text-lines.js';
import { type Block, type Inline, printText, type Titles } from './article.js';

// Only what could act as markup is escaped, so that editors can still read the source.
const MARKUP = new RegExp(
  [
    /[&<>\\`*[\]|~#]/,
    /[{}$]/, // site generators' templates, and GitHub's maths
    /(?<![A-Za-z\d])_|_(?![A-Za-z\d])/, // inside a word, an underscore is no emphasis
    /^[=+]|^-(?!\d)|(?<=^\d+)[.)](?!\d)/, // underlined headings, rules and lists
    /(?<=[A-Za-z]):(?=\S)|(?<=www)\.|@/, // bare links
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

// Older dialects take no backslash before these.
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

function escape(text: string): string {
  return textLines(text)
    .map((line) => line.replace(MARKUP, (mark) => ENTITIES[mark] ?? `\\${mark}`))
    .join('<br>');
}

/** Beside the pages. */
export const PICTURES_FOLDER = 'pictures';

const address = (name: string): string =>
  encodeURIComponent(name).replaceAll('(', '%28').replaceAll(')', '%29');
const link = (title: string, label: string): string => `[${label}](${address(title)}.md)`;

export function markdownBlock(block: Block, titles: Titles): string {
  const print = (text: Inline): string => printText(text, titles, escape, link);
  const row = (cells: Inline[]): string => `| ${cells.map(print).join(' | ')} |`;
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${escape(block.text)}`;
    case 'paragraph':
      return print(block.text);
    case 'picture':
      return `![${escape(block.caption)}](${PICTURES_FOLDER}/${address(block.file)})`;
    case 'facts':
      return block.facts.map(([label, value]) => `- **${escape(label)}:** ${print(value)}`).join('\n');
    case 'table':
      return [row(block.columns), `|${' --- |'.repeat(block.columns.length)}`, ...block.rows.map(row)].join(
        '\n',
      );
  }
}
