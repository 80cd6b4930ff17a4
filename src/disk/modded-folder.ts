import type { MapRecord } from '../core/game-maps.js';
import { groupBy } from '../core/group-by.js';
import { type Listed, readLoadList } from '../formats/map/list.js';
import { MapFolder } from './map-folder.js';

export interface ModFile {
  /** From the mod's own folder, in lower case. */
  path: string;
  read(): Uint8Array;
}

const nameOf = (path: string): string => path.replace(/.*\//, '');

/** In how many folders two paths differ, once what they end with alike is taken away. */
function difference(own: string, wanted: string): number {
  const [a, b] = [own.split('/'), wanted.split('/')];
  while (a.length > 0 && a.at(-1) === b.at(-1)) [a, b].forEach((parts) => parts.pop());
  return b.length + a.length / (a.length + 1);
}

/** A game's map with a mod's files laid over it. As in Mod Loader, a file replaces the game's of its name, wherever it lies. */
export class ModdedFolder extends MapFolder {
  readonly #byName: Map<string, ModFile[]>;
  readonly #used = new Set<ModFile>();
  #listed: Listed[] | undefined;

  constructor(
    root: string,
    record: MapRecord,
    private readonly own: readonly ModFile[],
  ) {
    super(root, record);
    this.#byName = new Map(groupBy(own, ({ path }) => nameOf(path)));
  }

  /** Mod Loader also takes the lines of a list from a mod's readme. */
  override get listed(): Listed[] {
    return (this.#listed ??= super.listed.concat(
      this.own
        .flatMap((file) => (file.path.endsWith('.txt') ? readLoadList(file.read()) : []))
        .filter(({ path }) => this.#byName.has(nameOf(path))),
    ));
  }

  /** The mod's files that nothing has asked for so far. */
  get unread(): string[] {
    return this.own.flatMap((file) => (this.#used.has(file) ? [] : [file.path]));
  }

  /** The mod's file that stands for this one of the game. */
  ownFileAt(path: string): ModFile | undefined {
    const namesakes = this.#byName.get(nameOf(path)) ?? [];
    return namesakes.toSorted((a, b) => difference(a.path, path) - difference(b.path, path))[0];
  }

  override read(path: string): Uint8Array | undefined {
    return this.#readOwn(path) ?? super.read(path);
  }

  override entryNames(): string[] {
    return [...new Set([...super.entryNames(), ...this.#byName.keys()])];
  }

  override entry(name: string): Uint8Array | undefined {
    return this.#readOwn(name) ?? super.entry(name);
  }

  #readOwn(path: string): Uint8Array | undefined {
    const file = this.ownFileAt(path);
    if (file) this.#used.add(file);
    return file?.read();
  }
}
