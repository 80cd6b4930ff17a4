import { type Game, isClassic } from '../../core/game.js';
import { type Source, stemIn } from '../../disk/source.js';
import type { FileKind, ScenePartKind } from '../../kinds/kind.js';

/** Loose classic files look alike in every game, so only the files around them tell which. */
export class GameClues {
  private readonly byName = new Map<string, readonly Game[]>();
  private readonly byPlace = new Map<string, readonly Game[]>();

  constructor(files: Iterable<readonly [Source, FileKind | null]>) {
    for (const [source, kind] of files) {
      if (kind?.use !== 'scene' || !kind.games.every(isClassic)) continue;
      for (const name of kind.possibleScenes?.(stemIn(source)) ?? [stemIn(source)])
        this.byName.set(name, narrowed(this.byName.get(name) ?? kind.games, kind.games));
      if (kind.tellsGameOfFolder) this.byPlace.set(source.place, kind.games);
    }
  }

  /** A file that tells its own game tells that of those beside it, unless they say otherwise. */
  add({ place }: Source, game: Game): void {
    if (isClassic(game) && !this.byPlace.has(place)) this.byPlace.set(place, [game]);
  }

  /** The games that the clues leave, the likeliest first. */
  likelyGames(source: Source, kind: ScenePartKind): readonly Game[] {
    return narrowed(narrowed(kind.games, this.byName.get(stemIn(source))), this.byPlace.get(source.place));
  }
}

/** A clue that leaves no game is no clue. */
function narrowed(games: readonly Game[], clue: readonly Game[] = games): readonly Game[] {
  const shared = games.filter((game) => clue.includes(game));
  return shared.length > 0 ? shared : games;
}

/** The folders that hold a file, the nearest first. The last is nameless, and holds all. */
function foldersAbove(source: Source): string[] {
  const parts = (source.archive ?? source).place.split(/[/\\]/);
  return [...parts.map((_, up) => parts.slice(0, parts.length - up).join('/')), ''];
}

/** For a file that does not tell its game: those of the known files in the nearest folder tree that has any. */
export function gamesByFolder(known: readonly { source: Source; game: Game }[]): (source: Source) => Game[] {
  const games = new Map<string, Set<Game>>();
  for (const { source, game } of known)
    for (const folder of foldersAbove(source)) games.set(folder, (games.get(folder) ?? new Set()).add(game));
  return (source) => [
    ...(foldersAbove(source)
      .map((folder) => games.get(folder))
      .find(Boolean) ?? []),
  ];
}
