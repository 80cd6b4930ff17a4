import {
  stockCollectionsOf,
  stockGameOf,
  X_COLLECTION,
  type GameChoice,
} from '../../core/collection-names.js';
import { GAMES, type Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import type { Source } from '../../disk/source.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gameCollectionOf, refuseOtherGame } from '../contents/collections.js';

export interface Destination extends GameChoice {
  collection: string;
}

export interface DestinationOptions {
  into?: string;
  game?: GameChoice;
  /** The game of the `into` collection, if it exists. */
  intoGame?: Game | null;
  /** The game's collection that `into` is laid over, if it exists. */
  intoBase?: string | null;
  /** Whether the catalog already knows this name. */
  hasScene?: (collection: string, name: string) => boolean;
  /** The collection that a path was last read for or written from. */
  rememberedFor?: (source: Source) => Collection | undefined;
}

/** Decides which game and collection each file goes to. */
export class Destinations {
  private intoGame: Game | undefined;
  private intoBase: string | undefined;

  constructor(private readonly options: DestinationOptions) {
    this.intoGame = options.intoGame ?? stockGameOf(options.into ?? '');
    this.intoBase = options.intoBase ?? undefined;
  }

  /** For a file that belongs to no game. */
  gameless(source: Source): string {
    return this.options.into ?? this.options.rememberedFor?.(source)?.name ?? X_COLLECTION;
  }

  private remembered(source: Source, possible: readonly Game[]): Destination | undefined {
    const { into, game: chosen, rememberedFor } = this.options;
    const collection = into ? undefined : rememberedFor?.(source);
    if (!collection?.game || !possible.includes(collection.game)) return undefined;
    const { game, name } = collection;
    const gameCollection = gameCollectionOf(collection);
    const isOverruled =
      chosen &&
      (chosen.game !== game || ![gameCollection, GAMES[game].collection].includes(chosen.gameCollection));
    return isOverruled ? undefined : { game, gameCollection, collection: name };
  }

  /** Of these games' collections, the one that knows most of the names, so that an exported file finds its way back. */
  knowing(names: readonly string[], games: readonly Game[]): GameChoice | undefined {
    const { game: chosen, hasScene } = this.options;
    if (chosen || !hasScene) return undefined;
    const [best] = games
      .flatMap((game) => stockCollectionsOf(game).map((gameCollection) => ({ game, gameCollection })))
      .map((choice) => ({
        choice,
        known: names.filter((name) => hasScene(choice.gameCollection, name)).length,
      }))
      .sort((a, b) => b.known - a.known);
    return best && best.known >= names.length / 2 ? best.choice : undefined;
  }

  /** `possible` lists the games that the content allows, the likeliest first. `known` comes from `knowing`. */
  of(source: Source, possible: readonly Game[], known?: GameChoice): Destination {
    const { into, game: chosen } = this.options;
    const [likeliest = 'SAN_ANDREAS'] = possible;
    if (chosen && !possible.includes(chosen.game)) {
      throw new InputError(
        'WRONG_GAME',
        `This file is for ${GAMES[likeliest].title}, not for ${GAMES[chosen.game].title}.`,
      );
    }
    const remembered = this.remembered(source, possible);
    if (remembered) return remembered;
    const hints = [chosen?.game, this.intoGame, source.gameFolder?.game, known?.game];
    const game = hints.find((hint) => hint && possible.includes(hint)) ?? likeliest;

    // Asking for GTA IV as a whole still sorts a game folder's episodes apart.
    const named =
      chosen && chosen.gameCollection !== GAMES[game].collection ? chosen.gameCollection : undefined;
    const hasEpisodes = GAMES[game].episodes.length > 0;
    const episode = hasEpisodes
      ? (source.episode ?? (known?.game === game ? known.gameCollection : undefined))
      : undefined;
    const gameCollection = named ?? episode ?? GAMES[game].collection;
    if (!into) return { game, gameCollection, collection: gameCollection };

    refuseOtherGame(into, this.intoGame, game);
    this.intoGame = game;
    if (stockGameOf(into)) return { game, gameCollection, collection: into };
    this.intoBase ??= gameCollection;
    if (hasEpisodes && (named ?? source.episode ?? this.intoBase) !== this.intoBase) {
      const message = `This belongs to "${gameCollection}", and "${into}" is a mod of "${this.intoBase}". Import the files of each episode into a mod of their own.`;
      throw new InputError('WRONG_GAME', message);
    }
    return { game, gameCollection: this.intoBase, collection: into };
  }
}
