import type { MapRecord } from '../core/game-maps.js';
import { DEFAULT_LIST, type Listed, readLoadList } from '../formats/map/list.js';
import { type MapFiles, TIMECYC } from '../stage/set/read-map.js';
import { directoryOf, GameFiles } from './game-files.js';

/** The files of a game's map, by its lists. */
export class MapFolder extends GameFiles implements MapFiles {
  #listed: Listed[] | undefined;

  constructor(
    root: string,
    readonly record: MapRecord,
  ) {
    super(root);
  }

  /** A folder with a list alone, as a backup of the scenes may be, has none. */
  get holdsMap(): boolean {
    const { list, effects, wardrobe } = this.record;
    const parts = (): (string | undefined)[] => [
      ...this.listedAs('ipl'),
      effects?.definitions,
      wardrobe?.archive,
    ];
    return !!this.find(list) && parts().some((path) => path && !path.endsWith('.zon') && this.find(path));
  }

  get listed(): Listed[] {
    return (this.#listed ??= [DEFAULT_LIST, this.record.list].flatMap((path) =>
      readLoadList(this.read(path) ?? new Uint8Array()),
    ));
  }

  listedAs(wanted: Listed['kind']): string[] {
    return this.listed.flatMap(({ kind, path }) => (kind === wanted ? [path] : []));
  }

  /** In the order in which the game looks through them. */
  get archives(): string[] {
    return [...new Set([...this.record.archives, ...this.listedAs('img')])];
  }

  /** Every file that a set may need, whether it is there or not. */
  get paths(): string[] {
    const { list, generic, effects, wardrobe } = this.record;
    const archives = [...this.archives, ...(wardrobe ? [wardrobe.archive] : [])];
    const others = [effects?.definitions, effects?.textures, wardrobe?.rules].filter(
      (path) => path !== undefined,
    );
    const listed = this.listed.map(({ path }) => path);
    return [
      ...new Set([
        DEFAULT_LIST,
        list,
        TIMECYC,
        ...listed,
        ...archives,
        ...archives.map(directoryOf),
        ...generic,
        ...others,
      ]),
    ];
  }

  entryNames(): string[] {
    return [...new Set(this.archives.flatMap((archive) => this.namesIn(archive)))];
  }

  entry(name: string): Uint8Array | undefined {
    return this.entryIn(this.archives, name);
  }
}
