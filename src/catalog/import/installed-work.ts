// A mod may have been copied over its game. Taken as the game's, its work would reach every other mod, and every site.
import { canCombine, codesIn, linesBetween, sameCodes } from '../../formats/gxt/differences.js';
import type { Gxt } from '../../formats/gxt/document.js';
import { type TextLine, withLines } from '../../formats/gxt/edit.js';
import { printGxt } from '../../formats/gxt/print.js';
import { gxtFile } from '../../kinds/gxt.js';
import { stemOf } from '../../scenes/scene-file.js';
import {
  contentHashOf,
  ownFileOf,
  type OwnFile,
  sameStored,
  SCENE_KIND,
  type StoredFile,
} from '../contents/assets.js';
import { type Collection, formerNameOf, modsOf, requireGame } from '../contents/collections.js';
import { isChanged } from '../contents/laid-over.js';
import { overlayOf } from '../contents/overlay.js';
import { changedLinesOf, gxtOf, ownTextOf } from '../contents/text/own-text.js';
import { placeOfLine } from '../contents/text/stored-lines.js';
import { shippersOf } from '../db/sql/records.js';
import type { ImportRun } from './import-run.js';

/** Whether a file is new to a game that has been imported before, and the user has not vouched for it. */
function isInDoubt(run: ImportRun, game: Collection, assetKind: string, file: StoredFile): boolean {
  const versions = run.gameFileVersions(game.name, assetKind);
  const isFirstImport = versions.length + run.gameFileVersions(game.name, SCENE_KIND).length === 0;
  if (game.base || run.options.overwriteEdits || isFirstImport) return false;
  const earlier = versions.filter(({ slot }) => slot === file.slot);
  return (
    !earlier.some(({ sha256 }) => sha256 === file.sha256) &&
    !earlier.some((old) => sameStored(run.tx, old, file))
  );
}

/** The mod whose export wrote this file or, since `build` leaves no record, whose scene has it. */
export function installerOf(
  run: ImportRun,
  game: Collection,
  assetKind: string,
  file: StoredFile,
): string | undefined {
  const { tx } = run;
  if (!isInDoubt(run, game, assetKind, file)) return undefined;
  const hasIt = ({ name }: Collection): boolean => {
    const own = overlayOf(tx, [name], SCENE_KIND, [stemOf(file.slot)]).get(file.slot);
    return own !== undefined && isChanged(tx, own) && sameStored(tx, own, file);
  };
  const [shipper] = shippersOf(tx, contentHashOf(tx, file));
  return shipper ? formerNameOf(shipper.collectionName) : modsOf(tx, game).find(hasIt)?.name;
}

/** A game's new GXT, with its earlier words wherever it has come to say what a mod says. */
export function withoutInstalledLines(
  run: ImportRun,
  game: Collection,
  file: OwnFile,
  label: string,
): OwnFile {
  const { tx } = run;
  const { assetKind } = gxtFile;
  const came = run.gameFileVersions(game.name, assetKind, file.slot).at(-1);
  if (!came || !isInDoubt(run, game, assetKind, file) || installerOf(run, game, assetKind, file)) return file;
  const [before, after] = [came, file].map((version) => gxtOf(tx, requireGame(game), version)) as [Gxt, Gxt];
  if (!canCombine(before, after)) return file;
  const changed = linesBetween(before, after);
  const installed = new Set<TextLine>();
  for (const { name: mod } of modsOf(tx, game)) {
    const own = changedLinesOf(tx, requireGame(game), ownTextOf(tx, mod, came.assetName));
    const words = new Map(own.map((line) => [placeOfLine(after, line), line.codes]));
    const found = changed.filter(
      (line) => line.codes && sameCodes(words.get(placeOfLine(after, line)) ?? null, line.codes),
    );
    if (found.length > 0) run.installed.push({ label, mod });
    for (const line of found) installed.add(line);
  }
  if (installed.size === 0) return file;
  if (installed.size === changed.length) return ownFileOf(came);
  const earlier = [...installed].map((line) => ({ ...line, codes: codesIn(before, line) }));
  return ownFileOf({ name: file.name, slot: file.slot, bytes: printGxt(withLines(after, earlier)) });
}
