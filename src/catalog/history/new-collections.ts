import {
  parseGame,
  requireCollectionName,
  stockGameOf,
  type GameChoice,
} from '../../core/collection-names.js';
import { InputError } from '../../core/input-error.js';
import {
  findCollection,
  gamesWithFiles,
  refuseOtherGame,
  requireCollection,
  requireGame,
  type Collection,
} from '../contents/collections.js';
import { putCollection } from '../db/sql/collections.js';
import type { Db } from '../db/store.js';

/** The collection, made if need be. `choice` is null for .x files, which may go anywhere. */
export function ensureCollection(tx: Db, name: string, choice: GameChoice | null): Collection {
  const existing = findCollection(tx, name);
  const stockGame = stockGameOf(name);
  if (choice) refuseOtherGame(name, existing?.game ?? stockGame, choice.game);
  if (existing && (existing.game || !choice)) return existing;
  putCollection(
    tx,
    name,
    stockGame ?? choice?.game ?? null,
    stockGame ? null : (choice?.gameCollection ?? null),
  );
  return requireCollection(tx, name);
}

/** Takes a `Game` value, or the name of a collection that a mod can stand on. */
export function gameNamed(db: Db, name: string): GameChoice {
  const collection = findCollection(db, name);
  if (!collection) return parseGame(name);
  if (!collection.base) return { game: requireGame(collection), gameCollection: collection.name };
  throw new InputError(
    'INVALID_VALUE',
    `"${collection.name}" is a mod itself. A mod must be made for a game, such as "${collection.base}".`,
    { field: ['game'] },
  );
}

/** The collection of this name, made as a mod if need be: of `game`, or else of the one game that `fits` or has files. */
export function ensureMod(
  tx: Db,
  wanted: string,
  game: string | null | undefined,
  fits: (game: Collection) => boolean = () => true,
): Collection {
  const name = requireCollectionName(wanted);
  if (game != null) return ensureCollection(tx, name, gameNamed(tx, game));
  if (findCollection(tx, name) || stockGameOf(name)) return requireCollection(tx, name);

  const games = gamesWithFiles(tx);
  const fitting = games.filter(fits);
  const [first, ...others] = fitting.length > 0 ? fitting : games;
  if (!first)
    throw new InputError(
      'FILE_MISSING',
      `The mod "${name}" needs a game, and the catalog has none. Import the game first.`,
      {
        field: ['collection'],
      },
    );
  if (others.length === 0) return ensureCollection(tx, name, gameNamed(tx, first.name));
  const names = [first, ...others].map((candidate) => candidate.name).join(', ');
  throw new InputError('AMBIGUOUS', `Say which game the new mod "${name}" is for: ${names}.`, {
    field: ['game'],
  });
}
