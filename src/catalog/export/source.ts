import { groupBy } from '../../core/group-by.js';
import { outputOf, safeFileName } from '../../disk/output.js';
import type { Gxt } from '../../formats/gxt/document.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import { escapeOf, spellString } from '../../formats/gxt/encode.js';
import { fontOf } from '../../formats/gxt/language.js';
import {
  type Manifest,
  MANIFEST_NAME,
  printManifest,
  SOURCE_PATHS,
} from '../../formats/mod-source/manifest.js';
import { toCsv } from '../../render/csv.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import type { StoredFile } from '../contents/assets.js';
import { gameCollectionOf, requireGame } from '../contents/collections.js';
import { modContentsOf, type ModText } from '../mod-contents.js';
import { type ExportedFile, type ExportFormat, fileOutput, soleCollectionOf } from './format.js';
import { fontsInUse, requireModName } from './mod.js';
import { entryNameOf } from './pack.js';

// Git would otherwise change the line ends of the scenes' files, and with them the bytes that are built.
const GIT_ATTRIBUTES = '* -text\n*.cut diff\n*.dat diff\n';

const byPlace = (a: TextLine, b: TextLine): number =>
  `${a.table} ${a.key}` < `${b.table} ${b.key}` ? -1 : 1;

/** Cells are trimmed when they are read, so a space at either end is spelled as its code. */
function exactWords(gxt: Gxt, language: string, codes: number[]): string {
  const spelled = spellString(fontOf(gxt, language), codes);
  return spelled.replace(/^\s|\s$/g, (_, at: number) => escapeOf((at === 0 ? codes[0] : codes.at(-1)) ?? 0));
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

/** Only what a mod changes, as files for git. `import` and `build` read them back. */
export const sourceFormat: ExportFormat = {
  isFolder: true,
  async export(db, ids, options) {
    const collection = await soleCollectionOf(db, ids);
    requireGame(collection);
    const { sceneFiles, removed, extras, texts, others } = await modContentsOf(db, collection);
    const removedLines = texts.map(({ language, over }) => {
      const gone = over?.lines.filter(({ codes }) => !codes).sort(byPlace) ?? [];
      return [language, gone.map(({ table, key }) => `${table} ${key}`)] as const;
    });
    const manifest = printManifest({
      format: 1,
      name: requireModName(options.name ?? collection.name),
      game: gameCollectionOf(collection),
      removedScenes: removed,
      removedLines: Object.fromEntries(removedLines.filter(([, gone]) => gone.length > 0)),
      fonts: (await fontsInUse(db, collection)) as Manifest['fonts'],
      limits: JSON.parse(collection.limits) as Manifest['limits'],
    });
    const sheet = exactSheet(texts);
    const below = (folder: string, files: (StoredFile | SceneFile)[]): ExportedFile[] =>
      files.map((file) =>
        fileOutput(db, `${folder}/${safeFileName(entryNameOf(file))}`, file, collection.name),
      );
    const ownText = (path: string, text: string): ExportedFile => ({
      ...outputOf(path, text),
      collection: collection.name,
    });
    return {
      outputs: [
        ownText(MANIFEST_NAME, manifest),
        outputOf('.gitattributes', GIT_ATTRIBUTES),
        ...(sheet ? [ownText(SOURCE_PATHS.lines, sheet)] : []),
        ...below(SOURCE_PATHS.scenes, sceneFiles),
        ...below(SOURCE_PATHS.entries, extras),
        ...below(SOURCE_PATHS.files, [...texts.flatMap(({ file, over }) => (over ? [] : [file])), ...others]),
      ],
      owns: Object.values(SOURCE_PATHS),
    };
  },
};
