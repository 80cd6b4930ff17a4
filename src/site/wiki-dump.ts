import { createHash } from 'node:crypto';
import type { WikiPage } from '../render/wiki/pages.js';

const NAMESPACES: Partial<Record<string, number>> = { Template: 10, Category: 14 };

const namespaceOf = ({ title }: WikiPage): number => NAMESPACES[/^\w+(?=:)/.exec(title)?.[0] ?? ''] ?? 0;

/** XML cannot hold most control characters at all. */
const holdable = (text: string): string => text.replace(/(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu, '\uFFFD');
const xmlText = (text: string): string =>
  holdable(text).replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** MediaWiki writes it in base 36. */
const sha1Of = (text: string): string =>
  BigInt(`0x${createHash('sha1').update(holdable(text)).digest('hex')}`)
    .toString(36)
    .padStart(31, '0');

/** For Special:Import. `changedAt` is in ISO 8601: MediaWiki shows an imported page unless it has a later edit. */
export function mediaWikiDump(pages: readonly WikiPage[], changedAt: string): string {
  // MediaWiki draws each page as it imports it, so the template must be there first.
  const ordered = pages.map((page) => ({ ...page, ns: namespaceOf(page) })).sort((a, b) => b.ns - a.ns);
  const entries = ordered.map(
    ({ title, text, ns }, index) => `  <page>
    <title>${xmlText(title)}</title>
    <ns>${ns}</ns>
    <id>${index + 1}</id>
    <revision>
      <id>${index + 1}</id>
      <timestamp>${changedAt.replace(/\.\d+Z$/, 'Z')}</timestamp>
      <contributor><username>Cutscene catalog</username></contributor>
      <comment>Written by cutscene-catalog</comment>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">${xmlText(text.trimEnd())}</text>
      <sha1>${sha1Of(text.trimEnd())}</sha1>
    </revision>
  </page>
`,
  );
  return `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">\n${entries.join('')}</mediawiki>\n`;
}
