import { type Game, GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import type { Collection } from '../../generated/prisma/client.js';
import type { Fonts } from '../../kinds/kind.js';
import { gameLimits, type GameLimits } from '../../scenes/game-limits.js';
import { type GameChoice, stockGameOf, X_COLLECTION } from './collection-names.js';
import type { Db } from '../db/store.js';

export type { Collection };

export function findCollection({ prisma }: Db, name: string): Promise<Collection | null> {
  return prisma.collection.findUnique({ where: { name: name.toLowerCase(), removedAt: null } });
}

export function listCollections({ prisma }: Db): Promise<Collection[]> {
  return prisma.collection.findMany({ where: { removedAt: null }, orderBy: { name: 'asc' } });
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

  const data = { game: stockGame ?? choice?.game, base: stockGame ? null : choice?.gameCollection };
  return tx.prisma.collection.upsert({ where: { name }, create: { name, ...data }, update: data });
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

export function limitsOf({ game, limits }: Collection): GameLimits {
  return game ? gameLimits(game, JSON.parse(limits) as GameLimits) : {};
}
