import { ALL_GAMES, type Game, GAMES } from './game.js';
import { InputError } from './input-error.js';

export const X_COLLECTION = 'x';

/** The collections that hold the games' own files. Any other with a game is a mod's, or the demo's. */
const STOCK_COLLECTIONS = new Map<string, Game>([
  ...(Object.keys(GAMES) as Game[]).map((game) => [GAMES[game].collection, game] as const),
  ...ALL_GAMES.flatMap((game) => GAMES[game].episodes.map(({ collection }) => [collection, game] as const)),
]);

export interface GameChoice {
  game: Game;
  /** The stock collection meant, which for GTA IV may be an episode's. */
  gameCollection: string;
}

export function stockGameOf(collection: string): Game | undefined {
  return STOCK_COLLECTIONS.get(collection);
}

export function stockCollectionsOf(game: Game): string[] {
  return [...STOCK_COLLECTIONS].flatMap(([name, own]) => (own === game ? [name] : []));
}

export function choiceOf(game: Game): GameChoice {
  return { game, gameCollection: GAMES[game].collection };
}

/** Takes a `Game` value or a stock collection's name. */
export function parseGame(text: string): GameChoice {
  const gameCollection = text.toLowerCase();
  const stock = stockGameOf(gameCollection);
  if (stock) return { game: stock, gameCollection };
  if (Object.hasOwn(GAMES, text.toUpperCase())) return choiceOf(text.toUpperCase() as Game);
  const choices = [...STOCK_COLLECTIONS.keys(), ...Object.keys(GAMES)].join(', ');
  throw new InputError('UNKNOWN_GAME', `"${text}" is not a game. Choose from: ${choices}.`, {
    field: ['game'],
  });
}

export function requireCollectionName(name: string): string {
  if (/^[\w-]{1,64}$/.test(name)) return name.toLowerCase();
  const message = `${JSON.stringify(name.slice(0, 80))} cannot name a game or mod: use up to 64 letters, digits, _ and -.`;
  throw new InputError('INVALID_VALUE', message, { field: ['collection'] });
}
