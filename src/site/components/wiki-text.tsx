import type { VNode } from 'preact';
import { Fold, Section } from './section.js';

export function WikiText({ mediaWiki, markdown }: { mediaWiki: string; markdown: string }): VNode {
  return (
    <Section title="Wiki text" id="wiki-text" note="Ready to paste">
      {Object.entries({ MediaWiki: mediaWiki, Markdown: markdown }).map(([format, text]) => (
        <Fold title={format}>
          <pre tabIndex={0}>{text}</pre>
          <button type="button" class="needs-script" data-copy aria-live="polite">
            Copy {format}
          </button>
        </Fold>
      ))}
    </Section>
  );
}
