import type { VNode } from 'preact';
import { Section, Fold } from './section.js';

export interface WikiTexts {
  mediaWiki: string;
  markdown: string;
}

/** A page's wiki text in each language of its transcript. With no language, it is asked for once, in the default. */
export async function inEachLanguage(
  languages: readonly string[],
  textsIn: (language?: string) => Promise<WikiTexts | null>,
): Promise<(WikiTexts & { language?: string })[]> {
  const found = [];
  for (const language of languages.length > 0 ? languages : [undefined]) {
    const texts = await textsIn(language);
    if (texts) found.push({ ...texts, language });
  }
  return found;
}

/** With several languages, web/site/language.ts shows only that of the page. */
export function WikiText({ texts }: { texts: (WikiTexts & { language?: string })[] }): VNode {
  return (
    <Section title="Wiki text" id="wiki-text" note="Ready to paste">
      {texts.map(({ mediaWiki, markdown, language }) => (
        <div data-in-language={texts.length > 1 ? language : undefined}>
          {Object.entries({ MediaWiki: mediaWiki, Markdown: markdown }).map(([format, text]) => (
            <Fold title={format} note={texts.length > 1 && language}>
              <pre tabIndex={0}>{text}</pre>
              <button type="button" class="needs-script" data-copy aria-live="polite">
                Copy {format}
              </button>
            </Fold>
          ))}
        </div>
      ))}
    </Section>
  );
}
