import { textLines } from '../text-lines.js';
import { type Block, type Inline, printText, type Titles } from './article.js';

// Only what could act as markup is escaped, so that editors can still read the source.
const MARKUP = new RegExp(
  [
    /[&<>[\]{}|=~]/, // tags, links, templates, cells, headings and signatures
    /^[*#:;!]|^-(?!\d)/, // lists, header cells and rules, but not a negative number
    /'(?=')|(?<=')'/, // italics and bold
    /_(?=_)|(?<=_)_/, // switches such as __NOTOC__
    /!(?=!)/, // header cells on one line
    /(?<=[A-Za-z]):(?=\S)/, // bare links
    /(?:I(?=SBN\s)|R(?=FC\s)|P(?=MID\s))/, // magic links
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const NAMED_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

export function escape(text: string): string {
  return textLines(text)
    .map((line) => line.replace(MARKUP, (mark) => NAMED_ENTITIES[mark] ?? `&#${mark.charCodeAt(0)};`))
    .join('<br />');
}

function table(classes: string, rows: string[]): string {
  return `{| class="${classes}"\n${rows.join('\n|-\n')}\n|}`;
}

export function mediaWikiBlock(
  block: Block,
  titles: Titles,
  print = (text: Inline): string =>
    printText(text, titles, escape, (title, label) => `[[${title}|${label}]]`),
): string {
  switch (block.kind) {
    case 'heading': {
      const marks = '='.repeat(block.level);
      return `${marks} ${escape(block.text)} ${marks}`;
    }
    case 'paragraph':
      return print(block.text);
    case 'picture':
      return `[[File:${block.file}|thumb|alt=${escape(block.caption)}]]`;
    case 'facts':
      return table(
        'wikitable',
        block.facts.map(([label, value]) => `! scope="row" | ${escape(label)}\n| ${print(value)}`),
      );
    case 'table':
      return table('wikitable sortable', [
        `! ${block.columns.map(escape).join(' !! ')}`,
        ...block.rows.map((cells) => `| ${cells.map(print).join(' || ')}`),
      ]);
  }
}
