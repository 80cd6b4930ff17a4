import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LIMITS } from '../../../src/core/limits.js';
import { textIn } from '../../../src/formats/text/decode.js';
import { unicodeMarkOf } from '../../../src/formats/text/text-file.js';
import { ask, typedIn } from './dialogs.js';

const ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1257': 'Baltic',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  shift_jis: 'Japanese',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
  macintosh: 'Western European, from a Mac',
  ibm866: 'Cyrillic, from DOS',
  'koi8-r': 'Cyrillic, from Unix',
  'utf-16le': 'Unicode',
  'utf-16be': 'Unicode, big-endian',
};
const LINES_SHOWN = 6;

/** Lines of plain ASCII read alike in every code page, so they are shown only if there are no others. */
function firstLines(text: string): string {
  const lines = text.split(/[\r\n]+/);
  const telling = lines.filter((line) => /\P{ASCII}/u.test(line));
  return (telling.length > 0 ? telling : lines).slice(0, LINES_SHOWN).join('\n');
}

function EncodingMenu({ bytes }: { bytes: Uint8Array }): VNode {
  const [chosen, choose] = useState('');
  const text = chosen ? textIn(bytes, chosen) : new TextDecoder().decode(bytes);
  return (
    <>
      <p>It was not saved as UTF-8. Choose the encoding in which its letters read correctly.</p>
      <label>
        Encoding
        <select name="encoding" required onChange={({ currentTarget }) => choose(currentTarget.value)}>
          <option value="">Choose one</option>
          {Object.entries(ENCODINGS).map(([name, script]) => (
            <option value={name}>{`${script} (${name})`}</option>
          ))}
        </select>
      </label>
      <pre class="first-lines" role="status" aria-label="Its first lines" tabIndex={0}>
        {text === null ? 'The file cannot be read in this encoding.' : firstLines(text)}
      </pre>
    </>
  );
}

/**
 * A text file as the server can read it: if it is not Unicode, its user is asked for its encoding, and it is made
 * UTF-8. Gives undefined if they call it off. What is no text at all is left for the server to explain.
 */
export async function asUnicode(file: File): Promise<File | undefined> {
  if (file.size > LIMITS.textBytes) return file;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = unicodeMarkOf(bytes);
  if (mark?.length || (!mark && bytes.includes(0)) || textIn(bytes, 'utf-8') !== null) return file;
  return ask({
    title: `Which encoding is ${file.name} in?`,
    action: 'Use this encoding',
    body: <EncodingMenu bytes={bytes} />,
    answer(form) {
      const text = textIn(bytes, typedIn(form, 'encoding'));
      if (text === null) throw new Error('Choose another encoding, or save the file as “CSV UTF-8”.');
      return new File([text], file.name);
    },
  });
}
