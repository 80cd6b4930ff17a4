import { GAMES, type Game } from '../core/game.js';
import { InputError } from '../core/input-error.js';
import type { Collection } from '../generated/prisma/client.js';
import { gameLimits, type GameLimits } from '../scenes/game-limits.js';
import { stockCollectionsOf, stockGameOf, X_COLLECTION, type GameChoice } from './collection-names.js';
import type { Db } from './database/store.js';

export type { Collection };

export function findCollection({ prisma }: Db, name: string): Promise<Collection | null> {
  return prisma.collection.findUnique({ where: { name: name.toLowerCase() } });
}

export function listCollections({ prisma }: Db): Promise<Collection[]> {
  return prisma.collection.findMany({ orderBy: { name: 'asc' } });
}

export async function requireCollection(db: Db, name: string): Promise<Collection> {
  const collection = await findCollection(db, name);
  if (collection) return collection;
  const names = (await listCollections(db)).map((other) => other.name).join(', ') || 'none';
  throw new InputError('NOT_FOUND', `There is no collection "${name}". The collections: ${names}.`, {
    field: ['collection'],
  });
}

export function refuseOtherGame(name: string, holds: Game | null | undefined, game: Game): void {
  if (name !== X_COLLECTION && (holds ?? game) === game) return;
  const content = holds ? GAMES[holds].title : '.x files';
  throw new InputError(
    'WRONG_GAME',
    `This belongs to ${GAMES[game].title}, and the collection "${name}" is for ${content}.`,
    {
      field: ['collection'],
    },
  );
}

/** The collection, made if need be. `choice` is null for .x files, which may go anywhere. */
export async function ensureCollection(tx: Db, name: string, choice: GameChoice | null): Promise<Collection> {
  const existing = await findCollection(tx, name);
  const stockGame = stockGameOf(name);
  if (choice) refuseOtherGame(name, existing?.game ?? stockGame, choice.game);
  if (existing && (existing.game || !choice)) return existing;

  const data = { game: stockGame ?? choice?.game, base: stockGame ? null : choice?.home };
  return tx.prisma.collection.upsert({ where: { name }, create: { name, ...data }, update: data });
}

/** The collection and then those that it falls back on. The demo stands alone. */
export function lineageOf({ name, base, game, demo }: Collection): string[] {
  if (demo || !game) return [name];
  return [...new Set([name, base ?? name, ...stockCollectionsOf(game)])];
}

export function limitsOf({ game, limits }: Collection): GameLimits {
  return game ? gameLimits(game, JSON.parse(limits) as GameLimits) : {};
}
