import { createHash } from 'node:crypto';
import { STORED_KINDS } from '../kinds/index.js';

const GAME_EXTENSION = new RegExp(
  `\\.(${STORED_KINDS.flatMap(({ extensions }) => extensions.map((own) => own.slice(1))).join('|')})$`,
);
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;
const LONGEST_NAME = 64;
const HASH_LENGTH = 16;

const escape = (text: string): string => Buffer.from(text).toString('hex').replace(/../g, '~$&');

/**
 * Spells any name so that it is safe as it stands in a URL, on Windows and on disks that ignore case. Dots are
 * escaped too, so that no host takes "a.php.html" for a program.
 */
export function slugOf(name: string): string {
  const lower = name.toLowerCase();
  const extension = GAME_EXTENSION.exec(lower.slice(1))?.[0] ?? '';
  const slug = lower.slice(0, lower.length - extension.length).replace(/[^a-z0-9_-]+/g, escape) + extension;
  return WINDOWS_DEVICE.test(slug) ? escape(slug.charAt(0)) + slug.slice(1) : slug;
}

export function nameOf(slug: string): string {
  return slug.replace(/(?:~[0-9a-f]{2})+/g, (run) => Buffer.from(run.replaceAll('~', ''), 'hex').toString());
}

/** For a game file. Its name may end in anything, but no host must serve it as a page. */
export function gameFileSlugOf(name: string): string {
  const slug = slugOf(name);
  return GAME_EXTENSION.test(slug) ? slug : `${slug}.bin`;
}

/** Keeps every name of a path short enough for any disk. No slug holds "~~", so the result is no other's. */
export function shortenPath(path: string): string {
  return path.replace(/[^/.]+/g, (name) => {
    if (name.length <= LONGEST_NAME) return name;
    const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH);
    return `${name.slice(0, LONGEST_NAME - HASH_LENGTH - 2)}~~${hash}`;
  });
}
