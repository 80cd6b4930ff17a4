import { posix } from 'node:path';
import { stockGameOf, X_COLLECTION } from '../../core/collection-names.js';
import { isError } from '../../core/diagnostic.js';
import { InputError, InputErrors, locatingErrors } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { unreadable } from '../../disk/file-errors.js';
import { placesIn, type ModFolder, type PlacedFile } from '../../disk/mod-folder.js';
import { safeFileName } from '../../disk/output.js';
import { baseNameOf, readWhole, type Source } from '../../disk/source.js';
import { latin1Text } from '../../formats/binary/bytes.js';
import { MANIFEST_NAME, STAMP_NAME, type Manifest } from '../../formats/mod-source/manifest.js';
import { hasListHeader, readSceneList } from '../../formats/scene-list/read.js';
import { kindsPromisedBy } from '../../kinds/index.js';
import { isMapFile } from '../../kinds/map-files.js';
import { hasAdvice, recognise } from '../../kinds/recognise.js';
import { findCollection, holdsFiles, requireCollection, type Collection } from '../contents/collections.js';
import { findScenes } from '../contents/look-ups/scenes.js';
import { ELSEWHERE, modPlacesOf, splitModPath } from '../contents/mod-paths.js';
import { sha256Of } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import { exchangesOf } from '../history/exchanges.js';
import { ensureMod } from '../history/new-collections.js';
import { pathOf } from '../mods/file-parts.js';
import { isInstallable } from '../mods/parts.js';
import { plainArrival } from './file-arrivals.js';
import { importPlan, oneByOne, planFor } from './import-plan.js';
import type { ImportRun } from './import-run.js';
import type { Intake } from './intake.js';
import { labelOf, receiveWhole, removalArrivalsOf, valueArrivalsOf, type Label } from './labels.js';
import { withoutMadeFiles } from './made-files.js';
import { noteFilesGone, noteUnreadLines } from './mod-notices.js';
import { sourceArrivalsOf } from './mod-source.js';

function pathIn({ isOutside, path }: PlacedFile): string {
  return (
    (isOutside ? ELSEWHERE.release : '') +
    path
      .split('/')
      .map((part) => safeFileName(part, 'linux'))
      .join('/')
  );
}

/** The collection that these files were read for or written from. Else a new mod of their name. */
function collectionNameFor(run: ImportRun, folder: ModFolder, label: Label | undefined): string {
  const { tx, paths } = run;
  const sources = label ? [label.source] : folder.files;
  const known = sources.map((source) => paths.of(source)?.collectionName).find(Boolean);
  const stamped = label?.stamp ? exchangesOf(tx, 'MOD', { mark: label.stamp }) : [];
  const title = label?.manifest.name ?? folder.name.replace(/\.(zip|oiv)$/i, '');
  const wanted =
    title
      .toLowerCase()
      .replace(/[^\w-]+/g, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60) || 'mod';
  const [owner] = [
    known,
    ...stamped
      .filter((old) => old.collectionName === wanted)
      .concat(stamped)
      .map((old) => old.collectionName),
  ].filter(Boolean);
  if (owner) return owner;

  const isTaken = (name: string): boolean =>
    Boolean(stockGameOf(name) ?? (name === X_COLLECTION || holdsFiles(tx, name)));
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  if (name !== wanted)
    run.warn(
      folder.folder,
      'HOME_GUESSED',
      `There is a "${wanted}" already, so this is now the mod "${name}". To make them one, merge the two.`,
    );
  return name;
}

function modFor(tx: Db, name: string, { manifest, source }: Label): Collection {
  const place = { file: source.label };
  const mod = locatingErrors(place, () => ensureMod(tx, name, manifest.game));
  if (!mod.base)
    throw new InputError(
      'NOT_A_MOD',
      `"${mod.name}" holds a game's own files. This folder is a mod's source, so import it into a mod.`,
      place,
    );
  if (mod.base !== manifest.game.toLowerCase() && stockGameOf(manifest.game.toLowerCase()))
    throw new InputError(
      'WRONG_GAME',
      `This is a mod of "${manifest.game}", and "${mod.name}" is a mod of "${mod.base}".`,
      place,
    );
  return mod;
}

/** Whether a named file is of no kind of ours, and was not meant as one. A text is a list only if it reads as one. */
function isPlainFile(run: ImportRun, source: Source): boolean {
  const name = baseNameOf(source);
  if (isMapFile(name)) return true;
  try {
    const kind = recognise(name, { ...source, explicit: false });
    if (kind?.use !== 'list') return !kind && !hasAdvice(name) && kindsPromisedBy(name).length === 0;
    const { hasHeader, scenes } = readSceneList(readWhole(source), run.options.encoding);
    const known = new Set(findScenes(run.tx, []).map((scene) => scene.name));
    return (
      !hasHeader && scenes.filter((scene) => known.has(scene.name)).length < Math.max(1, scenes.length / 2)
    );
  } catch {
    return /\.txt$/i.test(name) && !hasListHeader(readWhole(source));
  }
}

/** Every file goes into the mod: as what it is where we can read it, and else as it is. */
async function importIntoMod(
  run: ImportRun,
  into: string,
  files: readonly PlacedFile[],
  intake: Intake,
): Promise<void> {
  const { tx } = run;
  const paths = new Map<Source, string>();
  const sources = files.map((file) => {
    const isPlain = file.source.explicit && isPlainFile(run, file.source);
    const source = { ...file.source, path: file.path, explicit: file.source.explicit && !isPlain };
    if (!source.explicit) paths.set(source, pathIn(file));
    return source;
  });
  const readable = sources.filter(({ path, explicit }) => explicit || kindsPromisedBy(path).length > 0);
  const plan = planFor(run, readable, { into, game: run.options.game });
  const start = run.diagnostics.length;
  await importPlan(run, plan, { ...intake, paths });

  // A folder of .x files is no mod, and their textures are kept with them.
  const isOfNoGame = !findCollection(tx, into)?.game && plan.files.length > 0;
  const others = sources.filter(
    (source) =>
      !run.understood.has(source) &&
      (paths.has(source) || plan.archives.some((archive) => archive.source === source)),
  );
  const hasFaults = run.diagnostics.slice(start).some(isError);
  if (isOfNoGame || others.length === 0 || (hasFaults && !findCollection(tx, into))) return;
  const { game } = run.options;
  const mod = findCollection(tx, into)?.game
    ? requireCollection(tx, into)
    : ensureMod(tx, into, game?.gameCollection);
  for (const source of others) {
    const path = paths.get(source) ?? baseNameOf(source);
    const twin = others.find((other) => paths.get(other)?.toLowerCase() === path.toLowerCase()) ?? source;
    noteUnreadLines(run, source);
    if (twin === source) intake.receive(mod, plainArrival(run, mod, source, path, intake));
    else
      run.diagnostics.push({
        severity: 'ERROR',
        code: 'TWO_FILES_FOR_ONE',
        message: `This is left out, because on Windows it has the same name as ${twin.label}.`,
        file: source.label,
      });
  }
  const kept = new Set(others.map(({ label }) => label));
  for (const diagnostic of run.diagnostics.slice(start))
    if (
      kept.has(diagnostic.file ?? '') &&
      !plan.archives.some(({ source }) => source.label === diagnostic.file)
    )
      diagnostic.message += ' The mod keeps it as it is.';
}

/** For files that were named one by one. */
export function importNamedFilesIntoMod(
  run: ImportRun,
  into: string,
  sources: readonly Source[],
): Promise<void> {
  const files = sources.map((source) => ({ source, isOutside: false, path: source.path }));
  return importIntoMod(run, into, files, oneByOne(run));
}

/** A text that went out under the name of one of the game's comes back as its own language. */
function pathBeforeShipping(path: string, { shippedAs }: Manifest): string {
  const name = posix.basename(path).toLowerCase();
  const [own] = Object.entries(shippedAs).find(([, shipped]) => `${shipped}.gxt` === name) ?? [];
  return own ? posix.join(posix.dirname(path), `${safeFileName(own)}.gxt`) : path;
}

async function importInstallable(
  run: ImportRun,
  mod: Collection,
  folder: ModFolder,
  label: Label,
): Promise<void> {
  const { manifest, source } = label;
  const isWhole = source.path !== MANIFEST_NAME;
  const { archive, textFolder } = modPlacesOf(mod, 'mod') ?? {};
  const isOurs = ({ isOutside, path }: PlacedFile): boolean =>
    manifest.written.includes(isOutside ? path : `${modPlacesOf(mod, manifest.name)?.folder}/${path}`) ||
    (!isOutside && (path === MANIFEST_NAME || path === STAMP_NAME));
  // Of two files for one place the first is read, and that must be the one that we wrote.
  const rank = ({ path }: PlacedFile): number =>
    Number(
      ![archive, `${textFolder}/${posix.basename(path)}`].some(
        (own) => own?.endsWith(path) && path.includes('/'),
      ),
    );
  const placed = placesIn(folder)
    .filter((file) => !isOurs(file))
    .sort((a, b) => rank(a) - rank(b))
    .map((file) => ({ ...file, path: pathBeforeShipping(file.path, manifest) }));

  const { files, arrivals } = withoutMadeFiles(run.tx, mod, placed, manifest.name);
  arrivals.forEach(() => run.tally('track'));
  arrivals.push(...valueArrivalsOf(mod, label));
  await importIntoMod(run, mod.name, files, { manifest, receive: (_, more) => arrivals.push(...more) });
  receiveWhole(run, mod, label, [...removalArrivalsOf(label), ...arrivals], (part) => {
    const area = part.type === 'file' ? splitModPath(pathOf(part)).area : undefined;
    return (
      (part.type !== 'file' || isInstallable(mod, part)) &&
      (isWhole || (area !== 'release' && part.type !== 'text'))
    );
  });
}

/** The note of an export with no label. Every export writes a new one. */
function isInstallNote({ isOutside, path, source }: PlacedFile): boolean {
  return (
    isOutside && path === 'INSTALL.txt' && /^.*: a cutscene mod for GTA/.test(latin1Text(source.read(0, 200)))
  );
}

/** Its faults are reported, and stop nothing else. A source comes in whole or not at all. */
export async function importModFolder(run: ImportRun, folder: ModFolder): Promise<void> {
  const { tx, options } = run;
  if (folder.fault) return void run.diagnostics.push(folder.fault);
  folder.files.sort((a, b) => a.path.split('/').length - b.path.split('/').length);
  try {
    const label = labelOf(folder);
    const name = options.into ?? collectionNameFor(run, folder, label);
    if (label?.manifest.form !== 'source' && !isModName(tx, name)) {
      const sources = folder.files.filter(({ path }) => kindsPromisedBy(path).length > 0);
      return await importPlan(run, planFor(run, sources, { ...options, into: name }), oneByOne(run));
    }
    if (!label) {
      const files = placesIn(folder).filter((file) => !isInstallNote(file));
      await importIntoMod(run, name, files, oneByOne(run));
      return noteFilesGone(run, name, folder);
    }

    const mod = modFor(tx, name, label);
    if (label.manifest.form === 'mod') await importInstallable(run, mod, folder, label);
    else receiveWhole(run, mod, label, sourceArrivalsOf(run, mod, folder, label), () => true);
    for (const source of folder.files)
      if (source.size <= LIMITS.textBytes || run.paths.of(source))
        run.remember(source, mod.name, sha256Of(readWhole(source)));
  } catch (error) {
    if (!(error instanceof InputError) || error.code === 'GAME_CONFLICT') throw error;
    const faults = error instanceof InputErrors ? error.errors : [error];
    run.diagnostics.push(...faults.map((fault) => unreadable(fault, fault.place.file ?? folder.folder)));
  }
}

/** Whether files that go there make a mod, or join one. */
export function isModName(db: Db, name: string): boolean {
  const collection = findCollection(db, name);
  return collection?.game ? collection.base !== null : !stockGameOf(name) && name !== X_COLLECTION;
}
