import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const LICENCE = /^(licen[cs]e|copying|notice|third-?party-?notices)\b/i;
const COPYLEFT = /GPL|MPL|EPL|CDDL/;

/** The texts that a package owes and lacks, mostly for C libraries that are compiled into it. */
const OWED = {
  'wasm-media-encoders': { LAME: 'LGPL-2.1', 'libvorbis and libogg': 'Xiph' },
  'mpg123-decoder': { libmpg123: 'LGPL-2.1' },
  '@wasm-audio-decoders/ogg-vorbis': { 'libvorbis and libogg': 'Xiph' },
  'codec-parser': { 'The GPL, to which its licence adds': 'GPL-3.0' },
};

const textOf = (...path) => readFileSync(join(...path), 'utf8');
const standardText = (name) => readFileSync(new URL(`licences/${name}.txt`, import.meta.url), 'utf8');

export const section = (title, ...texts) => [`======== ${title}`, ...texts].join('\n\n');

/** The licence of an installed package. It throws for one that cannot be shipped as things are. */
export function licenceOf(project, path) {
  const folder = join(project, path);
  const { name, version, license = 'see below', author } = JSON.parse(textOf(folder, 'package.json'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE.test(entry.name))
    .map((entry) => textOf(folder, entry.name));
  if (texts.length === 0 && license !== 'MIT') throw new Error(`${name} comes without its licence.`);
  if (texts.length === 0)
    texts.push(`Copyright (c) ${author?.name ?? author ?? `the authors of ${name}`}`, standardText('MIT'));
  if (COPYLEFT.test(license) && !textOf(project, 'NOTICE.txt').includes(name))
    throw new Error(`${name} is under ${license}, so NOTICE.txt must say where its source is.`);
  const owed = Object.entries(OWED[name] ?? {}).map(([part, text]) => `${part}:\n\n${standardText(text)}`);
  return section(`${name} ${version} (${license})`, ...texts, ...owed);
}
