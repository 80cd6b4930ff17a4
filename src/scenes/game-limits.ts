import type { Game } from '../core/game.js';
import { InputError } from '../core/input-error.js';
import { CLASSIC_KINDS } from '../formats/classic-cut/records.js';
import { GTA4_KINDS } from '../formats/gta4-cut/records.js';
import type { RecordKind } from '../formats/records/record-kind.js';

/** By name. A limit that a game does not have is absent. */
export type GameLimits = Readonly<Partial<Record<string, number>>>;

function limitsOf(kinds: readonly RecordKind[]): GameLimits {
  return Object.fromEntries(kinds.flatMap(({ limit }) => (limit ? [[limit.name, limit.max]] : [])));
}

const CLASSIC_CUT = limitsOf(CLASSIC_KINDS);
// 800 floats a block, the count among them.
const STREAMED_CAMERA = { scalarCameraKeys: 199, vectorCameraKeys: 79 };

const STOCK_LIMITS: Record<Game, GameLimits> = {
  GTA3: STREAMED_CAMERA,
  VICE_CITY: STREAMED_CAMERA,
  SAN_ANDREAS: { ...CLASSIC_CUT, spareModels: 20, archiveEntries: 512, loadedAnimations: 2500 },
  LIBERTY_CITY_STORIES: CLASSIC_CUT,
  VICE_CITY_STORIES: CLASSIC_CUT,
  GTA4: { ...limitsOf(GTA4_KINDS), sections: 15, removalsPerVehicle: 10 },
};

export function gameLimits(game: Game, raised: GameLimits = {}): GameLimits {
  const stock = STOCK_LIMITS[game];
  return Object.fromEntries(Object.entries(stock).map(([name, max]) => [name, raised[name] ?? max]));
}

/** Checks what a limit adjuster's owner asks for against the limits that these games have. */
export function requireRaisable(games: readonly Game[], name: string, value: number): void {
  const stock = Object.assign({}, ...games.map((game) => STOCK_LIMITS[game])) as GameLimits;
  const max = Object.hasOwn(stock, name) ? stock[name] : undefined;
  if (max === undefined) {
    const choices = Object.keys(stock).join(', ');
    throw new InputError('UNKNOWN_LIMIT', `There is no limit "${name}". The limits are: ${choices}.`);
  }
  const lowest = Math.min(...games.map((game) => STOCK_LIMITS[game][name] ?? Infinity));
  if (!Number.isInteger(value) || value < lowest) {
    throw new InputError(
      'INVALID_VALUE',
      `"${name}" can only be raised: give a whole number from ${lowest}.`,
    );
  }
}
