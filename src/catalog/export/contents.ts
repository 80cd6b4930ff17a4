import type { Diagnostic } from '../../core/diagnostic.js';
import type { Gxt } from '../../formats/gxt/document.js';
import { isWad } from '../../formats/wad/read.js';
import { wadFile } from '../../kinds/wad.js';
import { changesScript, definesScene, withoutPadding, type NamedFile } from '../../scenes/scene-file.js';
import { bytesOf, ownFileOf, withBytesLoaded, type OwnFile, type StoredFile } from '../contents/assets.js';
import { requireGame, type Collection } from '../contents/collections.js';
import { refuseGameConflicts } from '../contents/game-conflict.js';
import { layOver } from '../contents/laid-over.js';
import { sceneNoteOf } from '../contents/look-ups/notes.js';
import { ELSEWHERE, splitModPath, type Area } from '../contents/mod-paths.js';
import { fileOfText } from '../contents/text/game-text.js';
import { wholeFileOf } from '../contents/text/own-text.js';
import type { OwnLine } from '../contents/text/stored-lines.js';
import type { Db } from '../db/store.js';
import { pathOf } from '../mods/file-parts.js';
import { gameConflictsOf } from '../mods/game-conflicts.js';
import type { Part, ScenePart, TextPart } from '../mods/part.js';
import { changesOf } from '../mods/parts.js';
import { changedFilesOf } from '../mods/scene-parts.js';
import { namedLinesOf, noTextFor, textOfPart } from '../mods/text-parts.js';

/** A mod's list of changes, as the files that an export writes. */
export interface ModContents {
  parts: Part[];
  /** Those of its scenes that it changes, as it holds them. */
  scenes: ScenePart[];
  /** Their changed files as the game should load them, with no padding. */
  sceneFiles: OwnFile[];
  removedScenes: string[];
  texts: ModText[];
  /** All else, by its path in the mod. */
  others: { path: string; file: StoredFile }[];
  warnings: Diagnostic[];
}

export interface ModText {
  language: string;
  /** What the game should load. */
  file: OwnFile;
  /** The text that `lines` give, and they themselves. Undefined where only the whole file will do. */
  over?: { gxt: Gxt; lines: OwnLine[] };
}

/** An IFP that belongs to no scene, such as ped.ifp, is no entry of the cutscene archive unless it came as one. */
export function belongsInArchive(
  db: Db,
  collection: Collection,
  name: string,
  files: readonly (NamedFile & { path?: string | null })[],
): boolean {
  return (
    files.some((file) => definesScene(file) || file.path?.startsWith(ELSEWHERE.archive)) ||
    sceneNoteOf(db, collection, name) !== undefined
  );
}

function textOf(db: Db, collection: Collection, part: TextPart): ModText {
  const { name: language } = part;
  const text = textOfPart(db, collection, part);
  if (!text) throw noTextFor(collection, language);
  if (wholeFileOf(db, requireGame(collection), part))
    return { language, file: ownFileOf(fileOfText(db, text)) };
  return {
    language,
    file: ownFileOf(fileOfText(db, text)),
    over: { gxt: text.gxt, lines: namedLinesOf(db, collection, part) },
  };
}

export function modContentsOf(db: Db, collection: Collection): ModContents {
  const parts = changesOf(db, collection);
  refuseGameConflicts(collection, gameConflictsOf(db, collection, parts));
  const contents: ModContents = {
    parts,
    scenes: [],
    sceneFiles: [],
    removedScenes: [],
    texts: [],
    others: [],
    warnings: [],
  };

  for (const part of parts) {
    if (part.type === 'text') contents.texts.push(textOf(db, collection, part));
    else if (part.type === 'scene' && part.hidesGame) contents.removedScenes.push(part.name);
    else if (part.type === 'scene') {
      const [changed, played] = [changedFilesOf(db, part), layOver(db, collection, part.name, part.files)];
      if (!belongsInArchive(db, collection, part.name, played)) {
        contents.others.push(...changed.map((file) => ({ path: file.path ?? file.name, file })));
        continue;
      }
      const files = withBytesLoaded(
        db,
        played.filter(({ slot }) => changed.some((file) => file.slot === slot && !changesScript(file))),
      );
      contents.scenes.push(part);
      contents.sceneFiles.push(...files.map((file) => ownFileOf(withoutPadding(file))));
    } else if (part.type === 'file') {
      const isOutline = part.assetKind === wadFile.assetKind && !isWad(bytesOf(db, part.file));
      const message =
        'The catalog did not keep the whole of this file, so it is left out. Import the file into the mod again.';
      if (isOutline)
        contents.warnings.push({ severity: 'WARNING', code: 'FILE_MISSING', message, file: part.file.name });
      else contents.others.push({ path: pathOf(part), file: part.file });
    }
  }
  contents.sceneFiles.sort((a, b) => (a.slot < b.slot ? -1 : 1));
  return contents;
}

/** The files of one area of a mod, by their paths there. */
export function filesIn({ others }: Pick<ModContents, 'others'>, wanted: Area): ModContents['others'] {
  return others.flatMap(({ path, file }) => {
    const { area, below } = splitModPath(path);
    return area === wanted ? [{ path: below, file }] : [];
  });
}

/** The entries of its archive that belong to no scene. */
export function extraEntriesOf(contents: Pick<ModContents, 'others'>): StoredFile[] {
  return filesIn(contents, 'archive').map(({ path, file }) => ({
    ...file,
    name: path,
    slot: path.toLowerCase(),
  }));
}
