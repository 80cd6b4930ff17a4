import { InputError } from '../../core/input-error.js';
import { NAME_WIDTH } from './document.js';

const WORD = /^[!-~]+$/;

export function refuseBadKey(key: string): void {
  if (WORD.test(key)) return;
  throw new InputError('INVALID_NAME', `The key ${JSON.stringify(key)} must be ASCII, with no spaces.`);
}

/** The name as a new table stores it. */
export function newTableName(name: string): string {
  if (WORD.test(name) && name.length < NAME_WIDTH) return name.toUpperCase();
  throw new InputError(
    'INVALID_NAME',
    `The table name ${JSON.stringify(name)} must be 1 to ${NAME_WIDTH - 1} ASCII characters, with no spaces.`,
  );
}

/** For a game that stores the key itself, in its text or its script. */
export function refuseLongKey(key: string): void {
  if (key.length < NAME_WIDTH) return;
  throw new InputError(
    'NAME_TOO_LONG',
    `The key ${JSON.stringify(key)} has ${key.length} characters. This game takes at most ${NAME_WIDTH - 1}.`,
  );
}
