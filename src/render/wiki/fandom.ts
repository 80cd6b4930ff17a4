// Pages as the editors of a fan wiki write them: an infobox, a lead, speeches and categories.
import { groupBy } from '../../core/group-by.js';
import {
  type Block,
  type Fact,
  idOf,
  type Inline,
  type PageKind,
  type PageLink,
  printText,
  type Speech,
} from './article.js';
import { escape, mediaWikiBlock } from './mediawiki.js';
import { NOUNS, type PlannedArticle, seeAlso, type WikiPage } from './pages.js';
import { capitalised, TakenTitles, titleWords } from './titles.js';

type Print = (text: Inline) => string;

const INFOBOX = 'Cutscene infobox';
const INFOBOX_ROWS = [
  'Game',
  'Mission',
  'Place',
  'Length',
  'Parts',
  'Position',
  'Flags',
  'Cutscenes',
  'Characters',
  'Vehicles',
  'Models',
];
const PICTURE_WIDTH = 280;

/** The first of these gets the bare title, where several have one name. */
const CLAIMANTS: PageKind[] = ['index', 'character', 'vehicle', 'mission', 'scene', 'model'];

/** Only a row with no value gets "display: none", which needs no extension as #if does. */
const optionalRow = (name: string): string => `|- style="display: {{urlencode:{{{${name}|no}}}}}ne"`;

const INFOBOX_TEXT = [
  `<includeonly>{| class="wikitable" style="float: right; clear: right; width: ${PICTURE_WIDTH + 20}px; margin: 0 0 1em 1em"`,
  '! colspan="2" | {{{title|{{PAGENAME}}}}}',
  optionalRow('image'),
  '| colspan="2" style="text-align: center" | {{{image|}}}',
  ...INFOBOX_ROWS.flatMap((label) => [
    optionalRow(label.toLowerCase()),
    `! scope="row" style="text-align: left" | ${label}`,
    `| {{{${label.toLowerCase()}|}}}`,
  ]),
  `|}</includeonly><noinclude>The infobox of the pages on cutscenes. It takes title, image, ${INFOBOX_ROWS.join(', ').toLowerCase()}.</noinclude>\n`,
].join('\n');

/** The model of a character or a vehicle has no article, and leads to theirs. */
const isRedirect = ({ kind, partOf }: PlannedArticle): boolean => kind === 'model' && partOf !== undefined;

function titlesOf(subject: string, articles: readonly PlannedArticle[]): Map<string, string> {
  const taken = new TakenTitles();
  const wordsOf = ({ name, text = name }: PageLink): string => capitalised(titleWords(text));
  function titleOf(page: PlannedArticle): string {
    const [{ kind, partOf }, words] = [page, wordsOf(page)];
    if (kind === 'index') return taken.claim(`Cutscenes in ${subject}`);
    if (kind === 'scene')
      return taken.claim(wordsOf(partOf ?? page), [NOUNS.scene, partOf?.number ?? []].flat().join(' '));
    const isBare = !taken.has(words) && (kind !== 'model' || isRedirect(page));
    return taken.claim(words, isBare ? undefined : NOUNS[kind]);
  }
  return new Map(
    CLAIMANTS.flatMap((kind) => articles.filter((page) => page.kind === kind)).map((page) => [
      idOf(page),
      titleOf(page),
    ]),
  );
}

function infobox(title: string, picture: string | undefined, facts: Fact[], print: Print): string {
  const values = [
    ['title', title],
    ...(picture ? [['image', `[[File:${picture}|${PICTURE_WIDTH}px|alt=${title}]]`]] : []),
    ...facts.map(([label, value]) => [label.toLowerCase(), print(value)]),
  ];
  return [`{{${INFOBOX}`, ...values.map(([name, value]) => `| ${name} = ${value}`), '}}'].join('\n');
}

/** A break inside a line only fits it to the screen. */
const speech = ({ speaker, text }: Speech, print: Print): string =>
  (speaker ? `'''${print(speaker).replace(/^'/, '&#39;')}:''' ` : '') + escape(text.replace(/\s+/g, ' '));

function printBlock(block: Block, print: Print): string[] {
  if (block.kind === 'heading') return block.level === 2 ? [] : [`== ${escape(block.text)} ==`];
  if (block.kind === 'facts') return [];
  if (block.kind !== 'table' || !block.speeches) return [mediaWikiBlock(block, () => undefined, print)];
  return groupBy(block.speeches, ({ scene }) => scene).flatMap(([scene, speeches]) => [
    ...(scene ? [`=== ${print({ kind: 'scene', name: scene })} ===`] : []),
    ...speeches.map((own) => speech(own, print)),
  ]);
}

/** `subject` is what the wiki is of: a game's title, or a mod's name. */
export function fandomPages(
  collection: string,
  subject: string,
  articles: readonly PlannedArticle[],
): WikiPage[] {
  const of = capitalised(titleWords(subject));
  const titles = titlesOf(of, articles);
  const targets = new Map(
    articles.map((page) => [idOf(page), titles.get(idOf(isRedirect(page) ? (page.partOf ?? page) : page))]),
  );
  const categoryOf = (kind: PageKind): string =>
    `Category:${of} ${NOUNS[kind === 'index' ? 'scene' : kind]}s`;

  function textOf(page: PlannedArticle): string {
    const { kind, name, text = name, article, picture } = page;
    const target = targets.get(idOf(page));
    if (isRedirect(page)) return `#REDIRECT [[${target}]]`;
    const print: Print = (inline) =>
      printText(
        inline,
        (link) => targets.get(idOf(link)),
        escape,
        (title, label, to) => {
          if (title === target) return label;
          return to.kind === 'scene' || title === label ? `[[${title}]]` : `[[${title}|${label}]]`;
        },
      );
    const facts = article.flatMap((block) => (block.kind === 'facts' ? block.facts : []));
    const bold = `'''${escape(text).replace(/^'|'$/g, '&#39;')}'''`;
    const opening =
      kind === 'index'
        ? []
        : [
            `${infobox(escape(text), picture, facts, print)}\n${bold} is a ${NOUNS[kind]} in ${escape(subject)}.`,
          ];
    const blocks = kind === 'index' ? article : [...article, ...seeAlso(collection)];
    return [
      ...opening,
      ...blocks.flatMap((block) => printBlock(block, print)),
      `[[${categoryOf(kind)}]]`,
    ].join('\n\n');
  }

  const categories = new Set(articles.flatMap((page) => (isRedirect(page) ? [] : categoryOf(page.kind))));
  return [
    ...articles.map((page) => ({ title: titles.get(idOf(page)) ?? '', text: `${textOf(page)}\n` })),
    ...Array.from(categories, (title) => ({
      title,
      text: `See also: [[${titles.get(idOf({ kind: 'index', name: collection }))}]].\n`,
    })),
    { title: `Template:${INFOBOX}`, text: INFOBOX_TEXT },
  ];
}
