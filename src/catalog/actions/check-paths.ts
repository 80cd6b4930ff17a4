import { constants, copyFileSync, existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { modelFromDff } from '../../animation/model/from-dff.js';
import type { Bone } from '../../animation/model/model.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { ALL_GAMES, type Game, GAMES } from '../../core/game.js';
import { discover, nothingFound } from '../../disk/discover.js';
import { unreadable } from '../../disk/file-errors.js';
import { looseInModLoader } from '../../disk/installed-mods.js';
import { outputOf } from '../../disk/output.js';
import { readWhole, type Source } from '../../disk/source.js';
import { writeOutputs } from '../../disk/write-outputs.js';
import type { Dff } from '../../formats/renderware/dff.js';
import type { WadOutline } from '../../formats/wad/outline.js';
import { textSourcesFrom, type FileText, type Fonts, type Reading } from '../../kinds/kind.js';
import { dffFile } from '../../kinds/models.js';
import { wadFile, wadSummaryOf } from '../../kinds/wad.js';
import { checkContextOf } from '../../scenes/check-context.js';
import { checkScene } from '../../scenes/check.js';
import { changedFiles } from '../../scenes/compare/compare-scenes.js';
import { normalize } from '../../scenes/edits/normalize.js';
import { gameLimits, type GameLimits } from '../../scenes/game-limits.js';
import { newMisfits, notAPerson } from '../../scenes/model-fit.js';
import { modelNameFaults } from '../../scenes/model-names.js';
import type { CheckContext, WadSummary } from '../../scenes/rules/rule.js';
import { definesScene, stemOf } from '../../scenes/scene-file.js';
import { openScene, withFile, type Scene } from '../../scenes/scene.js';
import { readMap } from '../../stage/set/read-map.js';
import { builtInScenesOf } from '../contents/seed.js';
import { stockCharacterOf } from '../contents/stock-names.js';
import type { Destination } from '../import/destination.js';
import {
  archiveSizeProblems,
  faultIn,
  isEmptyPlan,
  isUnreadModelArchive,
  type Plan,
  type PlannedFile,
  type PlannedScene,
} from '../import/plan.js';
import { mapsIn } from '../import/game-map.js';
import { planImport, type PlanOptions } from '../import/planner.js';

export interface CheckOptions extends Pick<PlanOptions, 'game' | 'key' | 'encoding'> {
  /** Repairs loose files, keeping a backup of each. */
  fix?: boolean;
  limits?: GameLimits;
  fonts?: Fonts;
}

export interface CheckReport {
  fileCount: number;
  diagnostics: Diagnostic[];
  fixed: { file: string; backup: string }[];
}

function backUp(path: string): string {
  let backup = `${path}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${path}.${number}.bak`;
  copyFileSync(path, backup, constants.COPYFILE_EXCL);
  return backup;
}

class Checker implements CheckReport {
  fileCount = 0;
  readonly diagnostics: Diagnostic[] = [];
  readonly fixed: CheckReport['fixed'] = [];
  private readonly texts: (FileText & Pick<Reading, 'game'>)[] = [];
  private readonly wads = new Map<string, WadSummary>();
  private readonly skeletons = new Map<string, Bone[]>();
  private readonly contexts = new Map<string, CheckContext>();

  constructor(
    private readonly plan: Plan,
    private readonly options: CheckOptions,
  ) {
    for (const { kind, choice, assetName, file } of plan.files) {
      const reading = {
        assetName,
        game: choice?.game ?? null,
        fonts: options.fonts,
        path: file.source.address,
      };
      const document = this.read(file, (bytes) => kind.read(bytes, reading));
      if (document === undefined) continue;
      if (kind === wadFile) this.wads.set(file.slot, wadSummaryOf(document as WadOutline));
      if (kind === dffFile) this.checkModel(file, document as Dff, reading.game);
      if (kind.textOf) this.texts.push({ ...kind.textOf(document, reading), game: reading.game });
      this.report(kind.check(document, reading), file.source.label);
    }
    for (const { diagnostics, source } of plan.lists) this.report(diagnostics, source.label);
    for (const archive of plan.archives)
      this.report(archiveSizeProblems(archive, options.limits), archive.source.label);
    this.fileCount += plan.lists.length;
    for (const scene of plan.scenes) this.checkScene(scene);
  }

  private report(diagnostics: Diagnostic[] = [], file: string): void {
    for (const diagnostic of diagnostics) this.diagnostics.push({ ...diagnostic, file });
  }

  private read<T>({ source }: PlannedFile, parse: (bytes: Uint8Array) => T): T | undefined {
    this.fileCount++;
    try {
      return parse(readWhole(source));
    } catch (error) {
      this.diagnostics.push(faultIn(source, unreadable(error, source.label)));
    }
  }

  /** Its scenes may not be among the files, but the names of the game's people are known. */
  private checkModel({ slot, source }: PlannedFile, dff: Dff, game: Game | null): void {
    const [record] = (game ? [game] : ALL_GAMES).map((each) => GAMES[each]);
    if (record?.ifpLoading !== 'package') return;
    const [name, { bones }] = [stemOf(slot), modelFromDff(dff)];
    this.skeletons.set(name, bones);
    const character = stockCharacterOf(record.collection, name);
    if (character) this.report(notAPerson(name, character, bones), source.label);
    this.report(modelNameFaults([{ name }]), source.label);
  }

  private contextFor({ game }: Destination): CheckContext {
    const known = this.contexts.get(game);
    if (known) return known;
    const archives = this.plan.archives.filter((archive) => archive.destination.game === game);
    const names = new Set(archives.flatMap(({ entries }) => entries.map(({ name }) => name.toLowerCase())));
    for (const { file } of this.plan.files) names.add(file.slot);
    const folder = mapsIn(this.plan).find(({ destination }) => destination.game === game)?.folder;
    const map = folder && readMap(folder.record, folder);
    const context = checkContextOf(
      gameLimits(game, this.options.limits),
      textSourcesFrom(this.texts.filter((text) => text.game === game)),
      {
        anyModels: archives.some(({ role }) => role === 'MODELS') && !archives.some(isUnreadModelArchive),
        anyWads: archives.some(
          ({ role, entries }) => role === 'CUTSCENES' && entries.some(({ name }) => /\.wad$/i.test(name)),
        ),
        holdsOneOf: (fileNames) => fileNames.some((name) => names.has(name)),
        clipsOf: (fileName) => this.wads.get(fileName),
      },
    );
    if (map)
      context.map = {
        effects: map.effects,
        size: map.placements.length,
        around: (points, reach) =>
          map.placements.filter(({ position }) =>
            points.some(([x, y]) => Math.hypot(position[0] - x, position[1] - y) <= reach),
          ),
      };
    this.contexts.set(game, context);
    return context;
  }

  private checkScene({ name, destination, files }: PlannedScene): void {
    const read = files.reduce(
      (scene, file) =>
        this.read(file, (bytes) => withFile(scene, { name: file.name, slot: file.slot, bytes })) ?? scene,
      openScene(name, destination.game, []),
    );
    const isScene =
      read.files.some(definesScene) ||
      builtInScenesOf(destination.game).some((listed) => listed.name === name);
    const scene = isScene && this.options.fix ? this.fix(read, files) : read;
    const found = isScene ? checkScene(scene, this.contextFor(destination)) : (scene.ifp?.diagnostics ?? []);
    for (const diagnostic of found) {
      const file = files.find((planned) => planned.name === diagnostic.file) ?? files[0];
      this.diagnostics.push({ ...diagnostic, file: file?.source.label });
    }
    for (const misfit of newMisfits(openScene(name, scene.game, []), scene, (model) =>
      this.skeletons.get(model),
    )) {
      const model = this.plan.files.find(({ file }) => file.slot === misfit.file);
      this.diagnostics.push({ ...misfit, file: model?.file.source.label });
    }
  }

  /** Gives the scene as it now stands on the disk. Files inside archives are left as they are. */
  private fix(scene: Scene, files: PlannedFile[]): Scene {
    return changedFiles(scene, normalize(scene)).reduce((current, { after }) => {
      const path = files.find(({ slot }) => slot === after?.slot)?.source.diskPath;
      if (!after || !path) return current;
      try {
        const backup = backUp(path);
        writeOutputs(dirname(path), [outputOf(basename(path), after.bytes)], { force: true });
        this.fixed.push({ file: path, backup });
        return withFile(current, after);
      } catch (error) {
        this.diagnostics.push(unreadable(error, path));
        return current;
      }
    }, scene);
  }
}

/** Checks files by the catalog's rules, with no catalog. Text files and archives among them serve as references. */
export function checkPaths(paths: readonly string[], options: CheckOptions = {}): CheckReport {
  const discovery = discover(paths);
  // The notes that come with a mod of ours are no cutscene lists.
  const isNote = ({ path, explicit }: Source): boolean =>
    !explicit && /(^|\/)(INSTALL|CHANGES)(-\d+)?\.txt$/.test(path);
  const plan = planImport(
    discovery.sources.filter((source) => !isNote(source)),
    { ...options, keepPlacesApart: true },
  );
  const { fileCount, diagnostics, fixed } = new Checker(plan, options);
  const loose = looseInModLoader(
    discovery.mods,
    discovery.sources.flatMap(({ diskPath }) => diskPath ?? []),
  );
  const all = [...discovery.diagnostics, ...loose, ...plan.diagnostics, ...diagnostics];
  return {
    fileCount,
    fixed,
    diagnostics: all.length === 0 && isEmptyPlan(plan) ? [nothingFound(paths)] : all,
  };
}
