import type { Game } from '../../core/game.js';
import { isHashed } from '../../formats/gxt/document.js';
import { readGxt } from '../../formats/gxt/read.js';
import { InputError } from '../../core/input-error.js';
import { readSceneList } from '../../formats/scene-list/read.js';
import { unreadable } from '../../disk/file-errors.js';
import { isKeptWhole, openArchive, openArchivePair, type OpenArchive } from './archives.js';
import { classify, unreadableCameras, type Kind } from './classify.js';
import { CLASSIC_GAMES, Destinations, type Destination, type DestinationOptions } from './destination.js';
import { GameClues } from './game-clues.js';
import { CUTSCENE_ARCHIVE } from '../../disk/game-folder.js';
import type { Plan, PlannedArchive } from './plan.js';
import { SceneGrouper, type GroupingOptions } from './scene-grouper.js';
import { SlotClaims } from './slot-claims.js';
import { baseNameOf, entrySource, readWhole, stemIn, type Source } from '../../disk/source.js';

export interface PlanOptions extends DestinationOptions, GroupingOptions {
  /** For encrypted GTA IV archives. */
  key?: Uint8Array;
}

const SCENE_ENTRY = /\.(cut|dat|ifp|anm|cam|anim)$/i;
// Enough names to tell a list's game by.
const LIST_SAMPLE = 200;
const V1_GAMES = CLASSIC_GAMES.filter((game) => game !== 'SAN_ANDREAS');

const archiveKey = (source: Source): string => `${source.place}/${stemIn(source)}`;
const isCutsceneArchive = (source: Source): boolean => CUTSCENE_ARCHIVE.test(baseNameOf(source));

class Planner {
  private readonly plan: Plan = {
    lists: [],
    texts: [],
    archives: [],
    scenes: [],
    xFiles: [],
    diagnostics: [],
  };
  private readonly destinations: Destinations;
  private readonly claims: SlotClaims;
  private readonly grouper: SceneGrouper;

  constructor(private readonly options: PlanOptions) {
    this.destinations = new Destinations(options);
    this.claims = new SlotClaims(this.plan.diagnostics, options.keepPlacesApart);
    this.grouper = new SceneGrouper(this.claims, options);
  }

  run(sources: readonly Source[]): Plan {
    const kinds = new Map<Source, Kind | null>();
    for (const source of sources) this.attempt(source, () => kinds.set(source, classify(source)));
    const ofKind = (...wanted: Kind[]): Source[] =>
      sources.filter((source) => wanted.some((kind) => kinds.get(source) === kind));

    // Those that tell their game for certain go first, so that the rest can follow them.
    this.addArchives(ofKind('img', 'dir'), ofKind('bare-img'));
    const clues = new GameClues(kinds);
    for (const source of ofKind('gxt'))
      this.attempt(source, () => clues.addText(source, this.addText(source).game));
    for (const [source, kind] of kinds) this.attempt(source, () => this.addLooseFile(source, kind, clues));
    this.plan.diagnostics.push(...unreadableCameras(kinds));
    for (const source of ofKind('list')) this.attempt(source, () => this.addList(source));
    for (const source of ofKind('x')) this.attempt(source, () => this.addXFile(source));
    return { ...this.plan, scenes: this.grouper.finish(this.plan.diagnostics) };
  }

  private attempt(source: Source, work: () => unknown): void {
    try {
      work();
    } catch (error) {
      const diagnostic = unreadable(error, source.label);
      // A game has hundreds of other archives, and only loses a few warnings without them.
      const isOptional = source.gameFolder && /\.(img|dir)$/i.test(source.path) && !isCutsceneArchive(source);
      if (!isOptional) this.plan.diagnostics.push(diagnostic);
    }
  }

  private addArchives(headed: Source[], bare: Source[]): void {
    const unpaired = new Map(bare.map((source) => [archiveKey(source), source]));
    const isDir = (source: Source): boolean => /\.dir$/i.test(source.path);
    const selfContained = new Set(headed.filter((source) => !isDir(source)).map(archiveKey));
    const rank = (source: Source): number => Number(!(source.gameFolder && isCutsceneArchive(source)));

    for (const source of headed.toSorted((a, b) => rank(a) - rank(b))) {
      if (isDir(source) && selfContained.has(archiveKey(source))) continue;
      const img = unpaired.get(archiveKey(source));
      unpaired.delete(archiveKey(source));
      this.attempt(source, () =>
        this.addArchive(isDir(source) ? openArchivePair(source, img) : openArchive(source, this.options.key)),
      );
    }
    for (const source of unpaired.values()) this.attempt(source, () => openArchive(source, this.options.key));
  }

  private addArchive(opened: OpenArchive): void {
    const { source, role, version, game } = opened;
    if (source.gameFolder && role !== 'MODELS' && !isCutsceneArchive(source)) return;
    const destination = this.destinations.of(source, version === 1 ? [game, ...V1_GAMES] : [game]);
    if (source.gameFolder && role === 'CUTSCENES') source.gameFolder.game ??= destination.game;
    const archive: PlannedArchive = { ...opened, destination, files: new Map() };
    this.plan.archives.push(archive);
    if (role !== 'MODELS') this.addEntries(archive);
  }

  private addEntries(archive: PlannedArchive): void {
    const truncated = archive.entries.filter((entry) => entry.truncated).map((entry) => entry.name);
    if (truncated.length > 0) {
      const message = `The archive is cut short. Its whole entries are read, but not these ${truncated.length}: ${truncated.join(', ')}.`;
      this.plan.diagnostics.push({
        severity: 'ERROR',
        code: 'IMG_TRUNCATED',
        message,
        file: archive.source.label,
      });
    }
    const kinds = new Map<Source, Kind | null>();
    archive.entries.forEach((entry, position) => {
      if (entry.truncated || !(isKeptWhole(archive) ? SCENE_ENTRY : /\.cut$/i).test(entry.name)) return;
      const source = entrySource(archive.source, entry);
      this.attempt(source, () => {
        const kind = classify(source);
        kinds.set(source, kind);
        if (!kind || !SceneGrouper.takes(kind)) return;
        if ((kind === 'gta4-cut') !== (archive.version === 3)) {
          throw new InputError('WRONG_GAME', 'This entry is of another game than its archive.');
        }
        this.grouper.add(source, kind, archive.destination, (file) => archive.files.set(position, file));
      });
    });
    this.plan.diagnostics.push(...unreadableCameras(kinds));
  }

  private addLooseFile(source: Source, kind: Kind | null, clues: GameClues): void {
    if (!kind || !SceneGrouper.takes(kind)) return;
    const likely = clues.likelyGames(source, kind);
    const possible = kind === 'gta4-cut' ? likely : [...likely, ...CLASSIC_GAMES];
    const known = this.destinations.knowing([stemIn(source)], likely);
    this.grouper.add(source, kind, this.destinations.of(source, possible, known));
  }

  private addText(source: Source): Destination {
    const { layout, characterSize } = readGxt(readWhole(source));
    const others: Game[] = isHashed(layout) ? (characterSize === 2 ? ['SAN_ANDREAS', 'GTA4'] : []) : V1_GAMES;
    const destination = this.destinations.of(source, [layout, ...others]);
    const language = stemIn(source);
    const file = { source, name: baseNameOf(source), slot: `${language}.gxt` };
    if (this.claims.claim(destination.collection, file))
      this.plan.texts.push({ destination, language, file });
    return destination;
  }

  private addList(source: Source): void {
    let list;
    try {
      list = readSceneList(readWhole(source));
    } catch (error) {
      if (source.explicit || !(error instanceof InputError)) throw error;
      return;
    }
    // Folders hold all sorts of notes, and only a header tells a list from them.
    if (!source.explicit && !list.hasHeader) return;
    const siblings = this.grouper.gamesIn(source.place);
    const possible: Game[] = [...siblings, ...CLASSIC_GAMES, 'GTA4'];
    const names = list.scenes.slice(0, LIST_SAMPLE).map(({ name }) => name);
    const known = this.destinations.knowing(names, siblings.length > 0 ? [...new Set(siblings)] : possible);
    this.plan.lists.push({ ...list, source, destination: this.destinations.of(source, possible, known) });
  }

  private addXFile(source: Source): void {
    const name = source.path.replace(/\p{Cc}/gu, '_');
    const file = { source, name, slot: name.toLowerCase().replace(/(\.x)?$/, '.x') };
    const collection = this.destinations.forXFiles;
    if (this.claims.claim(collection, file)) this.plan.xFiles.push({ collection, file });
  }
}

export function planImport(sources: readonly Source[], options: PlanOptions): Plan {
  return new Planner(options).run(sources);
}
