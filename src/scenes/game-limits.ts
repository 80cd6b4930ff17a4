import { type Game, GAMES } from '../core/game.js';
import { InputError } from '../core/input-error.js';
import { CLASSIC_KINDS } from '../formats/classic-cut/records.js';
import { GTA4_KINDS } from '../formats/gta4-cut/records.js';
import type { RecordKind } from '../formats/records/record-kind.js';

/** By name. A limit that a game does not have is absent. */
export type GameLimits = Readonly<Partial<Record<string, number>>>;

function limitsOf(kinds: readonly RecordKind[]): GameLimits {
  return Object.fromEntries(kinds.flatMap(({ limit }) => (limit ? [[limit.name, limit.max]] : [])));
}

const CUT_LIMITS = { classic: limitsOf(CLASSIC_KINDS), gta4: limitsOf(GTA4_KINDS) };

function stockLimits(game: Game): GameLimits {
  const { cut, sceneFormat, limits } = GAMES[game];
  return { ...(cut && CUT_LIMITS[sceneFormat]), ...limits };
}

export function gameLimits(game: Game, raised: GameLimits = {}): GameLimits {
  const stock = stockLimits(game);
  return Object.fromEntries(Object.entries(stock).map(([name, max]) => [name, raised[name] ?? max]));
}

/** Checks what a limit adjuster's owner asks for against the limits that these games have. */
export function requireRaisable(games: readonly Game[], name: string, value: number): void {
  const stock = Object.assign({}, ...games.map(stockLimits)) as GameLimits;
  const max = Object.hasOwn(stock, name) ? stock[name] : undefined;
  if (max === undefined) {
    const choices = Object.keys(stock).join(', ');
    throw new InputError('UNKNOWN_LIMIT', `There is no limit "${name}". The limits are: ${choices}.`);
  }
  const lowest = Math.min(...games.map((game) => stockLimits(game)[name] ?? Infinity));
  if (!Number.isInteger(value) || value < lowest) {
    throw new InputError(
      'INVALID_VALUE',
      `"${name}" can only be raised: give a whole number from ${lowest}.`,
    );
  }
}
