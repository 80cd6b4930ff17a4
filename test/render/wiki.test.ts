import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import type { Article } from '../../src/render/wiki/article.js';
import { printArticle } from '../../src/render/wiki/print.js';
import { sceneArticle } from '../../src/render/wiki/scene-article.js';

const MARKUP = [
  ...[
    '<script>',
    '</nowiki>',
    '<!--',
    '&amp;',
    '&#60;',
    '{{x}}',
    '[[',
    ']]',
    '[a](b)',
    '{|',
    '|}',
    '||',
    '!!',
  ],
  ...[
    "''",
    '~~~~',
    '__TOC__',
    '----',
    '**',
    '```',
    '1.',
    '-1',
    '2)',
    'http://a.example',
    'www.a.example',
    'ISBN 0306406152',
  ],
  ...'=|*#:;!-+_`\\$@\'" aZ1Яé',
];

/** Trimmed, since both languages drop the spaces around a cell. */
const anyLine = fc
  .string({ unit: fc.constantFrom(...MARKUP), minLength: 1, maxLength: 6 })
  .map((text) => text.trim())
  .filter((text) => text !== '');
const anyText = fc.array(anyLine, { minLength: 1, maxLength: 2 }).map((lines) => lines.join('\n'));

const everywhere = (text: string): Article => [
  { kind: 'heading', level: 2, text },
  { kind: 'paragraph', text },
  { kind: 'facts', facts: [['Label', text]] },
  { kind: 'table', columns: ['A', 'B'], rows: [[text, text]] },
];

test('any text stays text in Markdown, as markdown-it reads it', () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  fc.assert(
    fc.property(anyText, (text) => {
      const html = markdown.utils.escapeHtml(text).replaceAll('\n', '<br>');
      expect(markdown.render(printArticle(everywhere(text), 'MARKDOWN')).replaceAll('\n', '')).toBe(
        `<h2>${html}</h2><p>${html}</p><ul><li><strong>Label:</strong> ${html}</li></ul>` +
          `<table><thead><tr><th>A</th><th>B</th></tr></thead><tbody><tr><td>${html}</td><td>${html}</td></tr></tbody></table>`,
      );
    }),
  );
});

test('any text stays text in MediaWiki: no markup is left, and its entities give it back', () => {
  const layout =
    /^== (.*) ==\n\n(.*)\n\n\{\| class="wikitable"\n! scope="row" \| Label\n\| (.*)\n\|\}\n\n\{\| class="wikitable sortable"\n! A !! B\n\|-\n\| (.*) \|\| (.*)\n\|\}\n$/;
  const named: Record<string, string> = { amp: '&', lt: '<', gt: '>' };
  const decode = (source: string) =>
    source.replace(/&(?:#(\d+)|(\w+));/g, (_, code, name) =>
      code ? String.fromCharCode(code) : named[name],
    );
  fc.assert(
    fc.property(anyText, (text) => {
      const places = layout.exec(printArticle(everywhere(text), 'MEDIAWIKI'))?.slice(1) ?? [];
      expect(places).toHaveLength(5);
      for (const lines of places.map((place) => place.split('<br />'))) {
        expect(lines.map(decode).join('\n')).toBe(text);
        for (const line of lines)
          expect(line).not.toMatch(/^[ =*#:;!]|^-(?!\d)|=$|[<>[\]{}|]|''|~~~|__|!!|p:\/\/|ISBN /);
      }
    }),
  );
});

describe('a scene', () => {
  const article = sceneArticle({
    name: 'pier_1',
    game: 'GTA4',
    mission: "Ines's Boat",
    description: 'They meet: at last.',
    durationMs: 65_400,
    offset: { x: -1.5, y: -2.5, z: 3.126 },
    partCount: 2,
    flags: [],
    cast: [{ part: 1, model: 'cs_ines', animations: [{ name: 'Ines_0', faceName: 'head_0' }] }],
    lines: [
      { sceneTimeMs: 61_000, durationMs: 900, key: 'P_2', text: null },
      { sceneTimeMs: 1200, durationMs: 900, key: 'P_1', text: "It's late - go!" },
    ],
  });

  test('reads as hand-written MediaWiki, with ordinary punctuation left alone', () => {
    expect(printArticle(article, 'MEDIAWIKI')).toBe(`== pier_1 ==

They meet: at last.

{| class="wikitable"
! scope="row" | Game
| GTA IV
|-
! scope="row" | Mission
| Ines's Boat
|-
! scope="row" | Length
| 1:05
|-
! scope="row" | Parts
| 2
|-
! scope="row" | Position
| -1.50, -2.50, 3.13
|}

=== Cast ===

{| class="wikitable sortable"
! Part !! Model !! Animations
|-
| 2 || cs_ines || Ines_0, head_0
|}

=== Transcript ===

{| class="wikitable sortable"
! Time !! Key !! Line
|-
| 0:01.2 || P_1 || It's late - go!
|-
| 1:01.0 || P_2 ||${' '}
|}
`);
  });

  test('reads as hand-written Markdown', () => {
    const text = printArticle(article, 'MARKDOWN');
    expect(text).toContain(
      "## pier_1\n\nThey meet: at last.\n\n- **Game:** GTA IV\n- **Mission:** Ines's Boat\n",
    );
    expect(text).toContain(
      "| Time | Key | Line |\n| --- | --- | --- |\n| 0:01.2 | P_1 | It's late - go! |\n",
    );
  });
});

test('a scene known only from a list has no empty table or heading', () => {
  const blank = { mission: null, description: null, durationMs: null, offset: null };
  const article = sceneArticle({
    ...blank,
    name: 'a',
    game: 'SAN_ANDREAS',
    partCount: 1,
    flags: [],
    cast: [],
    lines: [],
  });
  expect(printArticle(article, 'MARKDOWN')).toBe('## a\n\n- **Game:** San Andreas\n');
});
