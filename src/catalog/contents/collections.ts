import { X_COLLECTION } from '../../core/collection-names.js';
import { GAMES, type Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import type { Collection } from '../../generated/prisma/client.js';
import type { Fonts } from '../../kinds/kind.js';
import { gameLimits, type GameLimits } from '../../scenes/game-limits.js';
import { allCollections, collectionNamed, collectionsWithFiles } from '../db/sql/collections.js';
import type { SqlOnly } from '../db/store.js';

export type { Collection };

export function findCollection(db: SqlOnly, name: string): Collection | null {
  return collectionNamed(db, name.toLowerCase()).find(({ removedAt }) => !removedAt) ?? null;
}

export function listCollections(db: SqlOnly): Collection[] {
  return allCollections(db).filter(({ removedAt }) => !removedAt);
}

export function modsOf(db: SqlOnly, game: Collection): Collection[] {
  return listCollections(db).filter(({ base }) => base === game.name);
}

/** The last removed first. */
export function removedCollections(db: SqlOnly): Collection[] {
  const order = ({ removedAt, name }: Collection): string => `${removedAt} ${name}`;
  return allCollections(db)
    .filter(({ removedAt }) => removedAt)
    .sort((a, b) => (order(a) < order(b) ? 1 : -1));
}

/** A removed collection has "~" and a number after its name, which leaves the name free. */
export const formerNameOf = (name: string): string => name.replace(/~\d+$/, '');

export function holdsFiles(db: SqlOnly, name: string): boolean {
  return collectionsWithFiles(db).some((collection) => collection.name === name);
}

/** The games that a mod could stand on. */
export function gamesWithFiles(db: SqlOnly): Collection[] {
  return listCollections(db).filter(({ name, game, base }) => game && !base && holdsFiles(db, name));
}

export function requireCollection(db: SqlOnly, name: string): Collection {
  const collection = findCollection(db, name);
  if (collection) return collection;
  const names =
    listCollections(db)
      .map((other) => other.name)
      .join(', ') || 'none';
  throw new InputError('NOT_FOUND', `There is no game or mod "${name}". The catalog has: ${names}.`, {
    field: ['collection'],
  });
}

export function refuseOtherGame(name: string, holds: Game | null | undefined, game: Game): void {
  if (name !== X_COLLECTION && (holds ?? game) === game) return;
  const content = holds ? GAMES[holds].title : '.x files';
  throw new InputError(
    'WRONG_GAME',
    `This belongs to ${GAMES[game].title}, and "${name}" is for ${content}.`,
    {
      field: ['collection'],
    },
  );
}

/** The collection of the game that this one is, or is a mod of. */
export function gameCollectionOf({ base, name }: Collection): string {
  return base ?? name;
}

export function requireGame({ name, game }: Collection): Game {
  if (game) return game;
  throw new InputError('WRONG_GAME', `"${name}" holds .x files, and belongs to no game.`, {
    field: ['collection'],
  });
}

export function fontsOf({ fonts }: Collection): Fonts {
  return Object.assign(Object.create(null) as Fonts, JSON.parse(fonts) as Fonts);
}

/** The font maps that a collection's text is read through: its own, and its game's. */
export function fontsInUse(db: SqlOnly, collection: Collection): Fonts {
  const game = collection.base ? findCollection(db, collection.base) : null;
  return Object.assign(fontsOf(game ?? collection), fontsOf(collection));
}

export function raisedLimitsOf({ limits }: Collection): GameLimits {
  return JSON.parse(limits) as GameLimits;
}

export function limitsOf(collection: Collection): GameLimits {
  return collection.game ? gameLimits(collection.game, raisedLimitsOf(collection)) : {};
}
