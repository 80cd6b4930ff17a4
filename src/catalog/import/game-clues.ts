import type { Game } from '../../core/game.js';
import type { Kind } from './classify.js';
import { CLASSIC_GAMES } from './destination.js';
import { possibleOwners } from './scene-grouper.js';
import { stemIn, type Source } from '../../disk/source.js';

const STORIES: Game[] = ['LIBERTY_CITY_STORIES', 'VICE_CITY_STORIES'];
const GAMES_WITH_CUT: Game[] = ['SAN_ANDREAS', ...STORIES];

/** Loose classic files look alike in every game, so only the files around them tell which. */
export class GameClues {
  private readonly byName = new Map<string, Game[]>();
  private readonly byPlace = new Map<string, Game[]>();

  constructor(files: Iterable<readonly [Source, Kind | null]>) {
    for (const [source, kind] of files) {
      const name = stemIn(source);
      if (kind === 'classic-cut' && !this.byName.has(name)) this.byName.set(name, GAMES_WITH_CUT);
      if (kind === 'cam' || kind === 'anim') {
        this.byName.set(name, STORIES);
        this.byPlace.set(source.place, STORIES);
      }
      if (kind === 'anm') {
        for (const owner of possibleOwners(name))
          if (!this.byName.has(owner)) this.byName.set(owner, ['GTA3']);
        this.byPlace.set(source.place, ['GTA3']);
      }
    }
  }

  /** A text file lying beside them is of their game, unless they say otherwise. */
  addText({ place }: Source, game: Game): void {
    if (game !== 'GTA4' && !this.byPlace.has(place)) this.byPlace.set(place, [game]);
  }

  /** The games that the clues leave, the likeliest first. */
  likelyGames(source: Source, kind: Kind): Game[] {
    if (kind === 'gta4-cut') return ['GTA4'];
    if (kind === 'anm') return ['GTA3'];
    const own = this.byName.get(stemIn(source)) ?? CLASSIC_GAMES;
    const shared = this.byPlace.get(source.place)?.filter((game) => own.includes(game)) ?? [];
    return shared.length > 0 ? shared : own;
  }
}
