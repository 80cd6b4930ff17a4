import { groupBy } from '../../core/group-by.js';

export type PageKind = 'index' | 'scene' | 'mission' | 'character' | 'vehicle' | 'model';

/** It stays plain text unless the page that it names is among those being written. */
export interface PageLink {
  kind: PageKind;
  name: string;
  text?: string;
}

export type Inline = string | PageLink | Inline[];

/** Every string is plain text: the printers escape it, so no article can forget to. */
export type Block =
  | { kind: 'heading'; level: 2 | 3; text: string }
  | { kind: 'paragraph'; text: Inline }
  | { kind: 'facts'; facts: Fact[] }
  | { kind: 'picture'; file: string; caption: string }
  /** A transcript has its rows as `speeches` too. */
  | { kind: 'table'; columns: string[]; rows: Inline[][]; speeches?: Speech[] };

export interface Speech {
  /** Where the transcript is of several scenes. */
  scene?: string;
  speaker: Inline | null;
  text: string;
}

export type Fact = [label: string, value: Inline];

/** Gives the title of the page that a link names, if there is such a page. */
export type Titles = (link: PageLink) => string | undefined;

export function printText(
  text: Inline,
  titles: Titles,
  escape: (plain: string) => string,
  link: (title: string, label: string, to: PageLink) => string,
): string {
  if (typeof text === 'string') return escape(text);
  // Escaping trims, and the space beside a link must stay.
  const spaced = (plain: string): string => plain.replace(/\S(?:.*\S)?/s, escape);
  if (Array.isArray(text)) return text.map((piece) => printText(piece, titles, spaced, link)).join('');
  const [title, label] = [titles(text), escape(text.text ?? text.name)];
  return title === undefined ? label : link(title, label, text);
}

export function linkTo(
  kind: PageKind,
  name: string | null | undefined,
  text?: string | null,
): PageLink | null {
  return name ? { kind, name, text: text ?? undefined } : null;
}

/** Each name once, whatever its letter case, with commas between. Null with none. */
export function linksTo(kind: PageKind, names: readonly string[]): Inline | null {
  return listOf(names.map((name) => ({ kind, name })));
}

/** The same for pages of several kinds. */
export function listOf(links: readonly PageLink[]): Inline | null {
  const once = groupBy(links, idOf).flatMap(([, [link = '']], index): Inline[] => [
    index > 0 ? ', ' : '',
    link,
  ]);
  return once.length > 0 ? once : null;
}

export const idOf = ({ kind, name }: PageLink): string => `${kind} ${name.toLowerCase()}`;

export function paragraphOf(text: Inline | null | undefined): Block[] {
  return text ? [{ kind: 'paragraph', text }] : [];
}

/** Leaves out those with no value. */
export function factsOf(facts: [string, Inline | null | undefined][]): Block {
  return { kind: 'facts', facts: facts.filter((fact): fact is Fact => Boolean(fact[1])) };
}

export type Article = Block[];

export type WikiFormat = 'MEDIAWIKI' | 'MARKDOWN';
export type WikiStyle = 'PLAIN' | 'FANDOM';

/** A column's heading, and its cell for a row. */
export type Column<Row> = [heading: string, cell: (row: Row) => Inline | null | undefined];

/** Leaves out the columns that no row fills, and the whole table when there is no row. */
export function tableOf<Row>(rows: readonly Row[], columns: Column<Row>[]): Block[] {
  if (rows.length === 0) return [];
  const filled = columns.filter(([, cell]) => rows.some((row) => cell(row)));
  return [
    {
      kind: 'table',
      columns: filled.map(([heading]) => heading),
      rows: rows.map((row) => filled.map(([, cell]) => cell(row) ?? '')),
    },
  ];
}

/** Leaves out the heading of an empty section. */
export function sectionOf(title: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ kind: 'heading', level: 3, text: title }, ...blocks] : [];
}
