import { extname } from 'node:path/posix';
import type { GameChoice } from '../../core/collection-names.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { ALL_GAMES, CLASSIC_GAMES, GAMES, gamesWhere, isClassic, type Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { unreadable } from '../../disk/file-errors.js';
import { baseNameOf, entrySource, readWhole, stemIn, type Source } from '../../disk/source.js';
import { hasListHeader, readSceneList } from '../../formats/scene-list/read.js';
import { CUTSCENE_ARCHIVE } from '../../kinds/archive.js';
import { FILE_KINDS, kindsPromisedBy } from '../../kinds/index.js';
import type { ArchiveKind, FileKind, ScenePartKind, StandaloneKind } from '../../kinds/kind.js';
import { recognise } from '../../kinds/recognise.js';
import { openArchive, openArchivePair, type OpenArchive } from './archives.js';
import { Destinations, type DestinationOptions } from './destination.js';
import { GameClues, gamesByFolder } from './game-clues.js';
import { faultIn, type Plan, type PlannedArchive } from './plan.js';
import { SceneGrouper, type GroupingOptions } from './scene-grouper.js';
import { SlotClaims } from './slot-claims.js';

export interface PlanOptions extends DestinationOptions, GroupingOptions {
  /** For encrypted GTA IV archives. */
  key?: Uint8Array;
  encoding?: string;
}

type Kinds = Map<Source, FileKind | null>;

// Enough names to tell a list's game by.
const LIST_SAMPLE = 200;

const placeAndStem = (source: Source): string => `${source.place}/${stemIn(source)}`;
const isCutsceneArchive = (source: Source): boolean => CUTSCENE_ARCHIVE.test(baseNameOf(source));

/** A file with an extension that the games use for other things too is passed over, unless its scene lies beside it. */
function unreadableSceneParts(kinds: Kinds): Diagnostic[] {
  const scenes = new Set(
    [...kinds].flatMap(([source, kind]) => (kind?.use === 'scene' ? [placeAndStem(source)] : [])),
  );
  return [...kinds].flatMap(([source, kind]): Diagnostic[] => {
    const [promised] = kind === null && scenes.has(placeAndStem(source)) ? kindsPromisedBy(source.path) : [];
    if (promised?.use !== 'scene' || !promised.expected) return [];
    return [{ severity: 'ERROR', code: 'UNKNOWN_FORMAT', message: promised.expected, file: source.label }];
  });
}

class Planner {
  private readonly plan: Plan = { lists: [], files: [], archives: [], scenes: [], diagnostics: [] };
  private readonly destinations: Destinations;
  private readonly claims: SlotClaims;
  private readonly grouper: SceneGrouper;

  constructor(private readonly options: PlanOptions) {
    this.destinations = new Destinations(options);
    this.claims = new SlotClaims(this.plan.diagnostics, options.keepPlacesApart);
    this.grouper = new SceneGrouper(this.claims, options);
  }

  run(sources: readonly Source[]): Plan {
    const kinds: Kinds = new Map();
    for (const source of sources)
      this.attempt(source, () => kinds.set(source, recognise(baseNameOf(source), source)));
    const each = (work: (source: Source, kind: FileKind) => unknown): void =>
      kinds.forEach((kind, source) => kind && this.attempt(source, () => work(source, kind)));

    // Those that tell their game for certain go first, so that the rest can follow them.
    this.addArchives(kinds);
    const clues = new GameClues(kinds);
    each(
      (source, kind) =>
        kind.use === 'standalone' && !kind.isAccessory && this.addStandalone(source, kind, clues),
    );
    each((source, kind) => kind.use === 'scene' && this.addScenePart(source, kind, clues));
    this.plan.diagnostics.push(...unreadableSceneParts(kinds));
    each((source, kind) => kind.use === 'list' && this.addList(source));
    const scenes = this.grouper.finish(this.plan.diagnostics);
    const gamesNear = gamesByFolder([
      ...scenes.flatMap(({ files, destination }) => files.map(({ source }) => ({ source, ...destination }))),
      ...this.plan.archives.map(({ source, destination }) => ({ source, ...destination })),
      ...this.plan.files.flatMap(({ file: { source }, choice }) => (choice ? [{ source, ...choice }] : [])),
    ]);
    each(
      (source, kind) =>
        kind.use === 'standalone' && kind.isAccessory && this.addAccessory(source, kind, gamesNear(source)),
    );
    return { ...this.plan, scenes };
  }

  private attempt(source: Source, work: () => unknown): void {
    try {
      work();
    } catch (error) {
      const diagnostic = faultIn(source, unreadable(error, source.label));
      // A game has hundreds of other archives, and only loses a few warnings without them.
      const isOptional =
        source.gameFolder && kindsPromisedBy(source.path)[0]?.use === 'archive' && !isCutsceneArchive(source);
      if (!isOptional) this.plan.diagnostics.push(diagnostic);
      else if (/(^|\/)models\//i.test(source.path)) this.addUnreadModels(source, diagnostic);
    }
  }

  /** It is recorded with no entries, which tells the rules that the list of the game's models is not whole. */
  private addUnreadModels(source: Source, diagnostic: Diagnostic): void {
    const message = `${diagnostic.message} Until it is read, no model is reported as missing.`;
    this.plan.diagnostics.push({ ...diagnostic, severity: 'WARNING', message });
    const game = source.gameFolder?.game;
    if (!game) return;
    this.attempt({ ...source, path: baseNameOf(source) }, () => {
      const destination = this.destinations.of(source, [game]);
      this.plan.archives.push({
        source,
        version: 2,
        role: 'MODELS',
        game,
        entries: [],
        destination,
        files: new Map(),
      });
    });
  }

  private addArchives(kinds: Kinds): void {
    const holding = (...wanted: ArchiveKind['holds'][]): Source[] =>
      [...kinds].flatMap(([source, kind]) =>
        kind?.use === 'archive' && wanted.includes(kind.holds) ? [source] : [],
      );
    const unpaired = new Map(holding('data').map((source) => [placeAndStem(source), source]));
    const directories = new Set(holding('directory'));
    const selfContained = new Set(holding('both').map(placeAndStem));
    const rank = (source: Source): number => Number(!(source.gameFolder && isCutsceneArchive(source)));
    for (const source of holding('both', 'directory').sort((a, b) => rank(a) - rank(b))) {
      if (directories.has(source) && selfContained.has(placeAndStem(source))) continue;
      const img = unpaired.get(placeAndStem(source));
      unpaired.delete(placeAndStem(source));
      this.attempt(source, () =>
        this.addArchive(
          directories.has(source) ? openArchivePair(source, img) : openArchive(source, this.options.key),
        ),
      );
    }
    for (const source of unpaired.values()) this.attempt(source, () => openArchive(source, this.options.key));
  }

  private addArchive(opened: OpenArchive): void {
    const { source, role, version, game } = opened;
    if (source.gameFolder && role !== 'MODELS' && !isCutsceneArchive(source)) return;
    const destination = this.destinations.of(
      source,
      version === 1 ? [game, ...gamesWhere(({ archiveVersion }) => archiveVersion === 1)] : [game],
    );
    if (source.gameFolder && role === 'CUTSCENES') source.gameFolder.game ??= destination.game;
    const archive: PlannedArchive = { ...opened, destination, files: new Map() };
    this.plan.archives.push(archive);
    this.addEntries(archive);
  }

  private addEntries(archive: PlannedArchive): void {
    const { destination, version, role } = archive;
    const truncated = archive.entries.filter((entry) => entry.truncated).map((entry) => entry.name);
    if (truncated.length > 0 && role !== 'MODELS') {
      const message = `The archive is cut short. Its complete entries were read, but not these ${truncated.length}: ${truncated.join(', ')}.`;
      this.plan.diagnostics.push({
        severity: 'ERROR',
        code: 'IMG_TRUNCATED',
        message,
        file: archive.source.label,
      });
    }
    const facts = { name: baseNameOf(archive.source).toLowerCase(), version, role };
    const wanted = new Set(FILE_KINDS.flatMap((kind) => (kind.isTakenFrom?.(facts) ? kind.extensions : [])));
    const kinds: Kinds = new Map();
    archive.entries.forEach((entry, position) => {
      if (entry.truncated || !wanted.has(extname(entry.name).toLowerCase())) return;
      const source = entrySource(archive.source, entry);
      this.attempt(source, () => {
        const kind = recognise(baseNameOf(source), source);
        kinds.set(source, kind);
        if (kind?.use === 'standalone' && kind.isTakenFrom?.(facts))
          this.claimStandalone(source, kind, destination.collection, destination);
        if (kind?.use !== 'scene') return;
        if (kind.games.every(isClassic) === (version === 3))
          throw new InputError(
            'WRONG_GAME',
            'This entry is for a different game from the rest of its archive.',
          );
        this.grouper.add(source, kind, destination, (file) => archive.files.set(position, file));
      });
    });
    this.plan.diagnostics.push(...unreadableSceneParts(kinds));
  }

  private addScenePart(source: Source, kind: ScenePartKind, clues: GameClues): void {
    const likely = clues.likelyGames(source, kind);
    const possible = kind.games.every(isClassic) ? [...likely, ...CLASSIC_GAMES] : likely;
    const known = this.destinations.knowing([stemIn(source)], likely);
    this.grouper.add(source, kind, this.destinations.of(source, possible, known));
  }

  private addStandalone(source: Source, kind: StandaloneKind, clues: GameClues): void {
    if (!kind.gamesOf) return this.claimStandalone(source, kind, this.destinations.gameless(source), null);
    const possible = kind.gamesOf(() => readWhole(source), baseNameOf(source).toLowerCase());
    const installed = source.gameFolder?.game;
    if (installed && !this.options.game && !possible.includes(installed)) {
      const message = `This file is for ${GAMES[possible[0] ?? installed].title}, so ${GAMES[installed].title} cannot read it.`;
      throw new InputError('WRONG_GAME', message);
    }
    const destination = this.destinations.of(source, possible);
    if (kind.tellsGameOfFolder) clues.add(source, destination.game);
    this.claimStandalone(source, kind, destination.collection, destination);
  }

  /** `games` are those of the files nearest to it. */
  private addAccessory(source: Source, kind: StandaloneKind, games: readonly Game[]): void {
    const possible = kind.gamesOf?.(() => readWhole(source), baseNameOf(source).toLowerCase()) ?? [];
    const likely = games.filter((game) => possible.includes(game));
    const installed = source.gameFolder?.game;
    // GTA IV has .ide files too, which say nothing that we use.
    if (installed && !possible.includes(installed)) return;
    if (!source.explicit && games.length > 0 && likely.length === 0 && possible.every(isClassic)) return;
    const destination = this.destinations.of(source, [...likely, ...possible]);
    this.claimStandalone(source, kind, destination.collection, destination);
  }

  private claimStandalone(
    source: Source,
    kind: StandaloneKind,
    collection: string,
    choice: GameChoice | null,
  ): void {
    const { assetName, ...named } = kind.identify(source.path, baseNameOf(source));
    const file = { source, ...named };
    if (this.claims.claim(collection, file))
      this.plan.files.push({ kind, collection, choice, assetName, file });
  }

  private addList(source: Source): void {
    let list;
    try {
      list = readSceneList(readWhole(source), this.options.encoding);
    } catch (error) {
      if (source.explicit || !(error instanceof InputError)) throw error;
      if (error.code !== 'TOO_LARGE' && hasListHeader(readWhole(source))) throw error;
      return;
    }
    // Folders hold all sorts of notes, and only a header tells a list from them.
    if (!source.explicit && !list.hasHeader) return;
    const siblings = this.grouper.gamesIn(source.place);
    const possible: Game[] = [...siblings, ...ALL_GAMES];
    const names = list.scenes.slice(0, LIST_SAMPLE).map(({ name }) => name);
    const known = this.destinations.knowing(names, siblings.length > 0 ? [...new Set(siblings)] : possible);
    this.plan.lists.push({ ...list, source, destination: this.destinations.of(source, possible, known) });
  }
}

export function planImport(sources: readonly Source[], options: PlanOptions): Plan {
  return new Planner(options).run(sources);
}
