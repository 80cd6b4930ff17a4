// Git would otherwise change the line ends of the scenes' files, and with them the bytes that are built. Every export
// writes the last two anew, so a merge need not stop at them.
import { GAMES, type Game } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { outputOf } from '../../disk/output.js';
import type { Gxt } from '../../formats/gxt/document.js';
import { escapeOf, spellString } from '../../formats/gxt/encode.js';
import { fontOf } from '../../formats/gxt/language.js';
import { EMPTY_LINE, SOURCE_PATHS, STAMP_NAME, type Manifest } from '../../formats/mod-source/manifest.js';
import { toCsv } from '../../render/csv.js';
import { isTextFile, withoutPadding } from '../../scenes/scene-file.js';
import { ownFileOf, withBytesLoaded, type StoredFile } from '../contents/assets.js';
import { fontsInUse, fontsOf, requireGame } from '../contents/collections.js';
import { baseFilesOf } from '../contents/laid-over.js';
import { byPlace } from '../contents/text/stored-lines.js';
import { sha256Of } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import { changedFilesOf } from '../mods/scene-parts.js';
import { extraEntriesOf, filesIn, modContentsOf, type ModContents, type ModText } from './contents.js';
import { outputsBelow, soleCollectionOf, type ExportedFile, type ExportFormat } from './format.js';
import { changeListOutput, freePath, labelled, manifestOf, requireModName } from './label.js';
import { entryNameOf } from './pack.js';

const GIT_ATTRIBUTES = `* -text\n*.cut diff\n*.dat diff\nCHANGES.txt merge=union\n${STAMP_NAME} merge=union\n`;

function readmeOf(name: string, game: Game): string {
  return `# ${name}

This folder is the source of a cutscene mod for ${GAMES[game].title}. CHANGES.txt says what the mod changes.

To build the mod, you need Cutscene Catalog and your own copy of the game. Run this here:

    cutscenes build . "GAME_FOLDER" --out ../release

Then follow INSTALL.txt in the folder \`release\`.

To go on working on the mod, import your game and then this folder:

    cutscenes import "GAME_FOLDER"
    cutscenes import .
`;
}

/** Cells are trimmed when they are read, so a space at either end is spelled as its code. */
function exactWords(gxt: Gxt, language: string, codes: number[]): string {
  const spelled = spellString(fontOf(gxt, language), codes);
  return (
    spelled.replace(/^\s|\s$/g, (_, at: number) => escapeOf((at === 0 ? codes[0] : codes.at(-1)) ?? 0)) ||
    EMPTY_LINE
  );
}

/** Each string exactly as it is stored, with its table. */
function exactSheet(texts: ModText[]): string {
  const written = texts.flatMap(({ language, over }) =>
    (over?.lines ?? []).flatMap((line) =>
      over && line.codes ? [{ ...line, language, words: exactWords(over.gxt, language, line.codes) }] : [],
    ),
  );
  const languages = [...new Set(written.map(({ language }) => language))].sort();
  const rows = groupBy(written.sort(byPlace), ({ table, key }) => `${table} ${key}`).map(([, own]) => [
    own[0]?.key,
    own[0]?.table,
    ...languages.map((wanted) => own.find(({ language }) => language === wanted)?.words),
  ]);
  return rows.length > 0 ? toCsv(['key', 'table', ...languages], rows) : '';
}

/**
 * A text file goes with the game's that it was made from, so that it can be built on a game that has changed since.
 * An animation is too large for that, and goes as it plays today.
 */
function sceneFilesOf(
  db: Db,
  { scenes, sceneFiles }: ModContents,
): { own: StoredFile[]; bases: StoredFile[] } {
  const texts = scenes.flatMap((scene) => changedFilesOf(db, scene)).filter(isTextFile);
  const plain = (files: StoredFile[]): StoredFile[] =>
    withBytesLoaded(db, files).map((file) => ownFileOf(withoutPadding(file)));
  return {
    own: [...plain(texts), ...sceneFiles.filter((file) => !texts.some(({ slot }) => slot === file.slot))],
    bases: plain(baseFilesOf(db, texts)),
  };
}

/** Only what a mod changes, as files for git. `import` and `build` read them back. */
export const sourceFormat: ExportFormat = {
  isFolder: true,
  keepsHandEdits: true,
  export(db, ids, options) {
    const collection = soleCollectionOf(db, ids);
    const game = requireGame(collection);
    const name = requireModName(options.name ?? collection.name);
    const contents = modContentsOf(db, collection);
    const { own, bases } = sceneFilesOf(db, contents);
    const below = (folder: string, files: StoredFile[]): ExportedFile[] =>
      outputsBelow(
        db,
        collection,
        folder,
        files.map((file) => ({ path: entryNameOf(file), file })),
      );
    const ownText = (path: string, text: string): ExportedFile => ({
      ...outputOf(path, text),
      collection: collection.name,
    });
    const sheet = exactSheet(contents.texts);
    const outputs = [
      ...(sheet ? [ownText(SOURCE_PATHS.lines, sheet)] : []),
      ...below(SOURCE_PATHS.scenes, own),
      ...below(SOURCE_PATHS.base, bases),
      ...below(SOURCE_PATHS.entries, extraEntriesOf(contents)),
      ...below(
        SOURCE_PATHS.files,
        contents.texts.flatMap(({ file, over }) => (over ? [] : [file])),
      ),
      ...outputsBelow(db, collection, SOURCE_PATHS.files, filesIn(contents, 'mod')),
      ...outputsBelow(db, collection, SOURCE_PATHS.tracks, filesIn(contents, 'track')),
      ...outputsBelow(db, collection, SOURCE_PATHS.release, filesIn(contents, 'release')),
      ...outputsBelow(db, collection, '', filesIn(contents, 'source')),
    ];
    const templates = [
      [freePath('README.md', outputs), readmeOf(name, game)] as const,
      ...(outputs.some(({ path }) => path === '.gitattributes')
        ? []
        : [['.gitattributes', GIT_ATTRIBUTES] as const]),
    ];
    const changeList = changeListOutput(db, collection, name, contents, outputs);
    const gameFonts = Object.entries(fontsInUse(db, collection)).filter(
      ([language]) => !(language in fontsOf(collection)),
    );
    const manifest: Partial<Manifest> = {
      ...manifestOf(collection, name, contents),
      gameFonts: Object.fromEntries(gameFonts) as Manifest['fonts'],
      written: [changeList.path],
      templates: Object.fromEntries(templates.map(([path, text]) => [path, sha256Of(Buffer.from(text))])),
    };
    const label = labelled(db, collection, '', manifest, contents);
    return {
      outputs: [
        ...label.outputs,
        ...templates.map(([path, text]) => ownText(path, text)),
        changeList,
        ...outputs,
      ],
      diagnostics: contents.warnings,
      owns: Object.values(SOURCE_PATHS),
      exchanges: [label.exchange],
    };
  },
};
