import { GAMES, type Game } from '../../formats/game.js';
import { InputError } from '../../formats/input-error.js';
import { stockGameOf, X_COLLECTION, type GameChoice } from '../collection-names.js';
import { refuseOtherGame } from '../collections.js';
import type { Source } from './source.js';

export interface Destination extends GameChoice {
  collection: string;
}

export interface DestinationOptions {
  into?: string;
  game?: GameChoice;
  /** The game of the `into` collection, if it exists. */
  intoGame?: Game | null;
}

export const CLASSIC_GAMES: Game[] = [
  'SAN_ANDREAS',
  'VICE_CITY',
  'GTA3',
  'LIBERTY_CITY_STORIES',
  'VICE_CITY_STORIES',
];

/** Decides which game and collection each file goes to. */
export class Destinations {
  private intoGame: Game | undefined;

  constructor(private readonly options: DestinationOptions) {
    this.intoGame = options.intoGame ?? stockGameOf(options.into ?? '');
  }

  get forXFiles(): string {
    return this.options.into ?? X_COLLECTION;
  }

  /** `possible` lists the games that the content allows, the likeliest first. */
  of(source: Source, possible: readonly Game[]): Destination {
    const { into, game: chosen } = this.options;
    const [likeliest = 'SAN_ANDREAS'] = possible;
    if (chosen && !possible.includes(chosen.game)) {
      throw new InputError(
        'WRONG_GAME',
        `This file is of ${GAMES[likeliest].title}, not of ${GAMES[chosen.game].title}.`,
      );
    }
    const hints = [chosen?.game, this.intoGame, source.gameFolder?.game];
    const game = hints.find((hint) => hint && possible.includes(hint)) ?? likeliest;

    // Asking for GTA IV as a whole still sorts a game folder's episodes apart.
    const named = chosen && chosen.home !== GAMES[game].collection ? chosen.home : undefined;
    const home = named ?? (game === 'GTA4' ? source.episode : undefined) ?? GAMES[game].collection;
    if (into) {
      refuseOtherGame(into, this.intoGame, game);
      this.intoGame = game;
    }
    return { game, home, collection: into ?? home };
  }
}
