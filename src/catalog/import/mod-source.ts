// Reads a mod's source folder into parts.
import { InputError, locatingErrors } from '../../core/input-error.js';
import type { ModFolder } from '../../disk/mod-folder.js';
import { baseNameOf, readWhole, type Source } from '../../disk/source.js';
import { MANIFEST_NAME, SOURCE_PATHS, STAMP_NAME, type Manifest } from '../../formats/mod-source/manifest.js';
import { gxtFile } from '../../kinds/gxt.js';
import { kindsPromisedBy } from '../../kinds/index.js';
import { recognise } from '../../kinds/recognise.js';
import { stemOf, type NamedFile } from '../../scenes/scene-file.js';
import { openScene } from '../../scenes/scene.js';
import {
  bytesOf,
  ownFileOf,
  PLAIN_KIND,
  sameStored,
  withBytesLoaded,
  type OwnFile,
} from '../contents/assets.js';
import { requireGame, type Collection } from '../contents/collections.js';
import { isChanged } from '../contents/laid-over.js';
import { ELSEWHERE, splitModPath } from '../contents/mod-paths.js';
import { gameFilesOfScene } from '../contents/overlay.js';
import { keepBlob, sha256Of } from '../db/blobs.js';
import { filePartOf } from '../mods/file-parts.js';
import { keyOf, type Part } from '../mods/part.js';
import { scenePartOf } from '../mods/scene-parts.js';
import { textPartOf } from '../mods/text-parts.js';
import type { Arrival } from './arrivals.js';
import type { ImportRun } from './import-run.js';
import { madeOn } from './intake.js';
import { arrivalOf, removalArrivalsOf, valueArrivalsOf, withoutGitConflict, type Label } from './labels.js';
import { hasWholeGame } from './scene-arrivals.js';
import { lineArrivalsOf } from './source-lines.js';

class SourceReader {
  readonly arrivals: Arrival[] = [];
  private readonly scenes = new Map<string, { file: OwnFile; source: Source }[]>();
  private readonly keys = new Set<string>();

  constructor(
    private readonly run: ImportRun,
    private readonly mod: Collection,
    private readonly manifest: Manifest,
    /** By slot. */
    private readonly bases: Map<string, Source>,
  ) {}

  private keep(source: Source, { name, slot }: NamedFile, path: string | null): OwnFile {
    const file = ownFileOf({ name, slot, bytes: readWhole(source) }, { path });
    keepBlob(this.run.tx.sql, this.mod.name, bytesOf(this.run.tx, file));
    return { ...file, bytes: undefined };
  }

  /** Tells whether it is one. */
  addSceneFile(source: Source, path: string | null): boolean {
    const { tx } = this.run;
    const name = baseNameOf(source);
    const kind = recognise(name, { ...source, explicit: kindsPromisedBy(name)[0]?.use === 'scene' });
    if (kind?.use !== 'scene') return false;
    const scene = kind.possibleScenes?.(stemOf(name))[0] ?? stemOf(name);
    const slot = `${stemOf(name)}.${kind.role}`;
    const others = this.scenes.get(scene) ?? [];
    if (others.some(({ file }) => file.slot === slot)) return false;
    const games = gameFilesOfScene(tx, this.mod, scene).find((file) => file.slot === slot);
    let file = madeOn(
      tx,
      this.keep(source, { name, slot }, path),
      games,
      { manifest: this.manifest },
      hasWholeGame(tx, this.mod),
    );
    const base = this.bases.get(slot);
    const kept = base && this.keep(base, file, null);
    for (const version of kept ? [file, kept] : [file])
      openScene(scene, requireGame(this.mod), withBytesLoaded(tx, [version]));
    if (kept && !sameStored(tx, kept, games))
      file = { ...file, base: kept.sha256, laidOver: kept.sha256, awaitsGame: false };
    // A file that this game has already is the mod's all the same.
    if (!isChanged(tx, file)) file = { ...file, base: null };
    this.scenes.set(scene, [...others, { file, source }]);
    return true;
  }

  /** As what it is, if we can read it and no other file has its name. */
  addFile(source: Source, path: string | null): void {
    const { run, mod } = this;
    const { area, below } = splitModPath(path ?? baseNameOf(source));
    const name = baseNameOf(source);
    try {
      const kind = area === 'source' ? null : recognise(name, source);
      if (
        kind?.use === 'scene' &&
        kind.role === 'ifp' &&
        area !== 'archive' &&
        this.addSceneFile(source, path)
      )
        return;
      if (
        kind?.use === 'standalone' &&
        (area !== 'archive' || kind.condense) &&
        (kind !== gxtFile || path === name || !path)
      ) {
        const { assetName, ...named } = kind.identify(below, name);
        kind.read(readWhole(source), { assetName, game: mod.game });
        const file = this.keep(source, named, kind === gxtFile ? null : path);
        if (
          this.add(
            kind === gxtFile
              ? textPartOf(assetName, { file, lines: [] })
              : filePartOf(kind.assetKind, assetName, file),
            source,
          )
        )
          return void (kind.countedAs && run.tally(kind.countedAs));
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      run.warn(source.label, error.code, `${error.message} The mod keeps it as it is.`);
    }
    const slot = (path ?? name).toLowerCase();
    run.tally('other file');
    if (!this.add(filePartOf(PLAIN_KIND, slot, this.keep(source, { name, slot }, path ?? name)), source))
      throw new InputError('TWO_FILES_FOR_ONE', 'On Windows, it has the same name as another file.');
  }

  private add(part: Part | undefined, source: Source): boolean {
    if (!part || this.keys.has(keyOf(part))) return false;
    this.keys.add(keyOf(part));
    this.arrivals.push(arrivalOf(part, [source]));
    return true;
  }

  get sceneArrivals(): Arrival[] {
    return Array.from(this.scenes, ([name, own]) =>
      arrivalOf(
        scenePartOf(
          name,
          own.map(({ file }) => file),
        ),
        own.map(({ source }) => source),
      ),
    );
  }
}

const PREFIXES: Partial<Record<string, string>> = {
  [SOURCE_PATHS.files]: '',
  [SOURCE_PATHS.tracks]: ELSEWHERE.track,
  [SOURCE_PATHS.release]: ELSEWHERE.release,
  [SOURCE_PATHS.entries]: ELSEWHERE.archive,
};

/** Of two arrivals of one part, the later counts. */
export function sourceArrivalsOf(
  run: ImportRun,
  mod: Collection,
  { files }: ModFolder,
  label: Label,
): Arrival[] {
  const { manifest } = label;
  const topOf = ({ path }: Source): string => (path.includes('/') ? path.slice(0, path.indexOf('/')) : '');
  const bases = files.filter((source) => topOf(source) === SOURCE_PATHS.base);
  const reader = new SourceReader(
    run,
    mod,
    manifest,
    new Map(bases.map((source) => [baseNameOf(source).toLowerCase(), source])),
  );
  const ours = [
    MANIFEST_NAME,
    STAMP_NAME,
    SOURCE_PATHS.lines,
    ...manifest.written,
    ...(manifest.format === 1 ? ['.gitattributes'] : []),
  ];
  const isTemplate = (source: Source): boolean =>
    Object.hasOwn(manifest.templates, source.path) &&
    manifest.templates[source.path] === sha256Of(readWhole(source));
  const isScene = (source: Source): boolean => topOf(source) === SOURCE_PATHS.scenes;

  for (const source of [...files.filter(isScene), ...files.filter((file) => !isScene(file))]) {
    if (ours.includes(source.path) || isTemplate(source) || bases.includes(source)) continue;
    const prefix = PREFIXES[topOf(source)];
    const below = source.path.slice(topOf(source).length + 1);
    locatingErrors({ file: source.label }, () => {
      if (isScene(source) && /\.(cut|dat)$/i.test(source.path)) withoutGitConflict(readWhole(source));
      if (isScene(source) && reader.addSceneFile(source, ELSEWHERE.archive + baseNameOf(source))) return;
      if (isScene(source))
        run.warn(
          source.label,
          'NOT_PART_OF_MOD',
          "It belongs to no scene, so it stays in the mod's source, and is left out of the installable mod.",
        );
      // The first format kept its files flat, and each went where its kind belongs.
      const isFlat = manifest.format === 1 && prefix === '' && !below.includes('/');
      reader.addFile(
        source,
        isFlat ? null : prefix === undefined ? ELSEWHERE.source + source.path : prefix + below,
      );
    });
  }
  const sheet = files.find(({ path }) => path === SOURCE_PATHS.lines);
  return [
    ...valueArrivalsOf(mod, label),
    ...lineArrivalsOf(run, mod, sheet, label),
    ...removalArrivalsOf(label),
    ...reader.arrivals,
    ...reader.sceneArrivals,
  ];
}
