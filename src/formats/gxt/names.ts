import { InputError } from '../../core/input-error.js';
import { NAME_WIDTH } from './document.js';

const WORD = /^[!-~]+$/;

/** Only its hash is stored, so a key has no length limit here. */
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
