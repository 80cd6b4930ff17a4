import { count } from '../../core/wording.js';
import { unreadable } from '../../disk/file-errors.js';
import { baseNameOf, type Source } from '../../disk/source.js';
import { codesIn, linesBetween, sameCodes } from '../../formats/gxt/differences.js';
import type { Gxt } from '../../formats/gxt/document.js';
import type { Manifest } from '../../formats/mod-source/manifest.js';
import { CONDENSED_FROM } from '../../kinds/file-index.js';
import { gxtFile } from '../../kinds/gxt.js';
import { standaloneKindOf } from '../../kinds/index.js';
import { documentOf } from '../../kinds/kind.js';
import {
  bytesOf,
  findAsset,
  ownFileOf,
  PLAIN_KIND,
  storedFiles,
  type OwnFile,
  type StoredFile,
} from '../contents/assets.js';
import { fontsOf, gameCollectionOf, requireGame, type Collection } from '../contents/collections.js';
import { idOf } from '../contents/ids.js';
import { ELSEWHERE, installedPathOf } from '../contents/mod-paths.js';
import { overlayOf } from '../contents/overlay.js';
import { gxtOf, ownTextOf, wholeFileOf } from '../contents/text/own-text.js';
import type { OwnLine } from '../contents/text/stored-lines.js';
import { keepBlob, readBlob, sha256Aside } from '../db/blobs.js';
import { filesWithFact, textsHeldBy } from '../db/sql/assets.js';
import type { Db } from '../db/store.js';
import { filePartOf } from '../mods/file-parts.js';
import type { Part, TextPart } from '../mods/part.js';
import { textPartOf } from '../mods/text-parts.js';
import type { Arrival } from './arrivals.js';
import { isFromGame, takeNoteOf, warnOfGuessedCollection, type IncomingFile } from './earlier-files.js';
import type { ImportRun } from './import-run.js';
import { withoutInstalledLines } from './installed-work.js';
import { madeOn, type Intake } from './intake.js';
import { faultIn, type PlannedStandalone } from './plan.js';

/** What the catalog keeps of a file. A mod's is kept whole, and one that was condensed before is not worked through again. */
export async function loadToKeep(
  run: ImportRun,
  { kind, file: planned }: PlannedStandalone,
  isInMod: boolean,
): Promise<OwnFile | null> {
  const { source, name, slot } = planned;
  const { condense } = kind;
  if (!condense) return run.load(planned);
  const keptFor = (sha256: string): string | undefined =>
    filesWithFact(run.tx, CONDENSED_FROM, sha256)[0]?.sha256;
  if (isInMod) {
    const file = run.load(planned);
    // A mod's archive may hold the game's other files too.
    return file && source.archive && keptFor(file.sha256) ? (run.understood.add(source), null) : file;
  }
  try {
    const bytes = await run.borrow(source, async (whole) => {
      const sha256 = await sha256Aside(whole);
      const kept = keptFor(sha256);
      return kept ? readBlob(run.tx.sql, kept) : condense(whole, sha256);
    });
    return ownFileOf({ name, slot, bytes });
  } catch (error) {
    run.diagnostics.push(faultIn(source, unreadable(error, source.label)));
    return null;
  }
}

export function removedLinesOf(manifest: Manifest | undefined, language: string, games: Gxt): OwnLine[] {
  return (manifest?.removedLines[language] ?? []).map((entry) => {
    const [table = '', key = ''] = entry.toUpperCase().split(' ');
    return { table, key, codes: null, base: codesIn(games, { table, key }) ?? undefined };
  });
}

/** A whole GXT, as a collection would hold it. */
function textPartFrom(
  db: Db,
  collection: Collection,
  language: string,
  given: StoredFile,
  intake: Intake,
): TextPart | undefined {
  if (!collection.base) return textPartOf(language, { file: ownFileOf(given), lines: [] });
  const game = requireGame(collection);
  const games = ownTextOf(db, collection.base, language);
  const file = madeOn(
    db,
    ownFileOf(given),
    games.file ?? undefined,
    intake,
    textsHeldBy(db, [collection.base]).length > 0,
  );
  if (!file.base || wholeFileOf(db, game, { file })) return textPartOf(language, { file, lines: [] });
  const [base, gxt] = [gxtOf(db, game, { sha256: file.base }), gxtOf(db, game, file)];
  // The file was made on the game's text as it was edited here, and those edits are not the mod's.
  const notOwn = games.lines.flatMap((line) => {
    const codes = codesIn(base, line);
    return line.codes && sameCodes(codesIn(gxt, line), line.codes) ? [{ ...line, codes, base: codes }] : [];
  });
  const removed = removedLinesOf(intake.manifest, language, base).filter((line) => !codesIn(gxt, line));
  return textPartOf(language, { file, lines: [...notOwn, ...removed] });
}

function warnOfFilledLines(run: ImportRun, collection: Collection, part: TextPart, label: string): void {
  const game = requireGame(collection);
  const { file, lines } = part;
  if (!file?.base || wholeFileOf(run.tx, game, part)) return;
  const [base, gxt] = [gxtOf(run.tx, game, { sha256: file.base }), gxtOf(run.tx, game, file)];
  const lacking =
    linesBetween(base, gxt).filter(({ codes }) => !codes).length - lines.filter(({ codes }) => !codes).length;
  if (lacking > 0)
    run.warn(
      label,
      'FILLED_FROM_GAME',
      `It lacks ${count(lacking, 'line')} that the game has. The mod keeps the game's words for those.`,
    );
}

/** The arrival of a file that has a history of its own. `path` is where it lies in its mod. */
export function arrivalOfFile(
  run: ImportRun,
  collection: Collection,
  about: Omit<IncomingFile, 'held'>,
  intake: Intake,
  path: string | null,
): Arrival[] {
  const { tx } = run;
  const { source, assetKind, assetName, file } = about;
  const asset = intake.manifest ? undefined : findAsset(tx, collection.name, assetKind, assetName);
  const [held] = asset ? storedFiles(tx, asset.id, asset.revision) : [];
  const before = intake.manifest ? undefined : takeNoteOf(run, collection, { ...about, held });
  if (before === null) return [];
  warnOfGuessedCollection(run, collection, { ...about, held });
  const advice = standaloneKindOf(assetKind)?.namesakeAdvice;
  if (advice && asset && held && before === held && held.sha256 !== file.sha256 && !run.paths.of(source))
    run.warn(
      source.label,
      'FILE_REPLACED',
      `This replaces a different "${idOf(asset)}", which stays as revision ${asset.revision}. ${advice}`,
    );

  // A mod may hold gigabytes, which need not all be in memory.
  if (intake.manifest && file.bytes) keepBlob(tx.sql, collection.name, file.bytes);
  const partOf = (version: StoredFile): Part | undefined => {
    const same =
      version.sha256 === held?.sha256 ? held : intake.manifest ? { ...version, bytes: undefined } : version;
    if (assetKind === gxtFile.assetKind) return textPartFrom(tx, collection, assetName, same, intake);
    return filePartOf(
      assetKind,
      assetName,
      ownFileOf(same, { path: collection.base ? (path ?? held?.path ?? null) : null }),
    );
  };
  const incoming = partOf(file);
  if (incoming?.type === 'text' && file.sha256 !== held?.sha256)
    warnOfFilledLines(run, collection, incoming, source.label);
  return [{ incoming, earlier: before && partOf(before), labels: new Map([[file.name, source.label]]) }];
}

/** For a file of a kind that we read. */
export function standaloneArrival(
  run: ImportRun,
  collection: Collection,
  planned: PlannedStandalone,
  file: OwnFile,
  intake: Intake,
): Arrival[] {
  const { kind, assetName, choice } = planned;
  const { source } = planned.file;
  const path = source.archive
    ? (planned.isExtracted ? ELSEWHERE.extracted : ELSEWHERE.archive) + file.name
    : intake.paths?.get(source);
  const reading = {
    assetName,
    path: installedPathOf(collection, kind.assetKind, { name: file.name, path: path ?? null }),
    game: choice?.game ?? null,
    fonts: { ...fontsOf(collection), ...intake.manifest?.fonts, ...run.options.fonts },
  };
  const bytes = bytesOf(run.tx, file);
  const document = run.attempt(source, () => documentOf(kind, bytes, reading));
  if (!document) return [];
  run.understood.add(source);
  // Those of an indexed kind are stored, and reported from there.
  for (const diagnostic of kind.index ? [] : kind.check(document, reading))
    run.diagnostics.push({ ...diagnostic, file: source.label });
  if (kind.countedAs) run.tally(kind.countedAs);

  const isInGameFolder = collection.base && (source.archive ?? source).gameFolder;
  const [games] = isInGameFolder
    ? overlayOf(run.tx, [gameCollectionOf(collection)], kind.assetKind, [assetName]).values()
    : [];
  if (games?.sha256 === file.sha256) return [];
  const isGameText = kind === gxtFile && isFromGame(run, collection, source);
  const taken = isGameText ? withoutInstalledLines(run, collection, file, source.label) : file;
  return arrivalOfFile(
    run,
    collection,
    { source, assetKind: kind.assetKind, assetName, file: taken },
    intake,
    path ?? null,
  );
}

/** For any other file of a mod, which is known by its path. */
export function plainArrival(
  run: ImportRun,
  collection: Collection,
  source: Source,
  path: string,
  intake: Intake,
): Arrival[] {
  const assetName = path.toLowerCase();
  const file = run.load({ source, name: baseNameOf({ path }), slot: assetName });
  if (!file) return [];
  run.tally('other file');
  return arrivalOfFile(run, collection, { source, assetKind: PLAIN_KIND, assetName, file }, intake, path);
}
