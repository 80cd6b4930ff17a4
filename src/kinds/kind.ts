import type { Diagnostic } from '../core/diagnostic.js';
import type { Game } from '../core/game.js';
import type { Format } from '../formats/detect.js';
import { addOnOf } from '../formats/gxt/add-ons.js';
import { type Gxt, MAIN_TABLE } from '../formats/gxt/document.js';
import type { Difference } from '../scenes/compare/difference.js';
import type { Merger, Versions } from '../scenes/merge/three-way.js';
import type { NamedFile, SceneRole } from '../scenes/scene-file.js';
import type { TextSource } from '../scenes/subtitle-text.js';
import type { FileIndex } from './file-index.js';

export type Fonts = Readonly<Partial<Record<string, string>>>;

/** What a file shows of itself before it is read. */
export interface Sample {
  /** In lower case, as is `extension`, which has its dot. */
  name: string;
  extension: string;
  /** From the folder that is imported, or from a mod's own, with forward slashes. */
  path: string;
  head: Uint8Array;
  /** The mark that `detectFormat` found in the head. */
  format: Format | null;
}

export interface ArchiveFacts {
  /** Its file name, in lower case. */
  name: string;
  version: number;
  role: 'CUTSCENES' | 'MODELS' | 'OTHER';
}

interface Recognisable {
  /** Folders are searched for these. */
  extensions: readonly string[];
  /** For a kind that has one name, in lower case, and leaves its extension to others. */
  onlyName?: string;
  /** The same, for a kind that is told by where a file lies. */
  onlyAt?: (path: string) => boolean;
  /** `noun` has its article: "a GXT file". */
  limit?: { bytes: number; noun: string };
  recognises(sample: Sample): boolean;
  /** For a kind with no mark: whether a named file that nothing recognises is worth reading as one. */
  mayBe?(sample: Sample): boolean;
  /** What to say of a file that has its extension and is not one. */
  expected?: string;
  /** The games have other files with its extension, so those found in a folder are no fault. */
  sharesExtension?: boolean;
  /** Whether an installed game reads one from this path, which has forward slashes. */
  mattersInGame?(path: string, loadOrder: readonly string[]): boolean;
  /** Whether entries with its extension are imported from such an archive. */
  isTakenFrom?(archive: ArchiveFacts): boolean;
  /** Loose files beside one are of its game too. */
  tellsGameOfFolder?: boolean;
  /** Whether a stored one can be shown as text. */
  isText?(bytes: Uint8Array): boolean;
}

/** One of the files of a scene. `scenes/` reads, checks and compares those together. */
export interface ScenePartKind extends Recognisable {
  use: 'scene';
  role: SceneRole;
  /** The games that have such files, the likeliest first. */
  games: readonly Game[];

  /** For a file that is not named as its scene is: the scenes that it may belong to, the likeliest first. */
  possibleScenes?(stem: string): string[];
  /** Throws if it cannot be read, for a file that opening its scene leaves unread. */
  verify?(bytes: Uint8Array): void;
}

/** How a standalone file is known in its collection. */
export interface Identity extends NamedFile {
  assetName: string;
}

export function identifyByName(_path: string, name: string): Identity {
  return { name, slot: name.toLowerCase(), assetName: name.toLowerCase() };
}

export interface FileText {
  language: string | null;
  gxt: Gxt;
}

/** The sources in which subtitles look, from text files given in order of precedence. */
export function textSourcesFrom(texts: readonly FileText[]): TextSource[] {
  const named = texts.flatMap(({ language, gxt }) =>
    language === null ? [] : [{ language, gxt, addOn: addOnOf(gxt.layout, language) }],
  );
  const own = named.filter(({ addOn }) => !addOn);
  const fonts = new Map(own.toReversed().map(({ language, gxt }) => [language, gxt.font]));
  const laidOver = (language: string, gxt: Gxt): TextSource => ({
    language,
    gxt: { ...gxt, font: gxt.font ?? fonts.get(language) },
  });
  const languages = own.length > 0 ? [...new Set(own.map(({ language }) => language))] : ['american'];
  const shared = texts
    .filter(({ language }) => language === null)
    .flatMap(({ gxt }) => languages.map((language) => laidOver(language, gxt)));
  const addOns = named
    .flatMap(({ gxt, addOn }) => (addOn ? [{ ...addOn, gxt }] : []))
    .sort((a, b) => b.rank - a.rank)
    .map(({ language, gxt }) =>
      laidOver(language, { ...gxt, tables: gxt.tables.filter(({ name }) => name === MAIN_TABLE) }),
    );
  return [...shared, ...addOns, ...own];
}

export interface Reading {
  assetName: string;
  game: Game | null;
  /** Where it lies, for a kind that the game reads differently by its place. */
  path?: string;
  /** Font maps, by language. */
  fonts?: Fonts;
}

/** A file with a history of its own. */
export interface StandaloneKind<Document = unknown> extends Recognisable {
  use: 'standalone';
  /** Stored in catalogs, so it never changes. */
  assetKind: string;
  /** `path` is below the imported folder, with forward slashes. */
  identify(path: string, baseName: string): Identity;
  /** The games that it may be of, the likeliest first. Left out for a kind that belongs to no game. */
  gamesOf?(load: () => Uint8Array, lowerName: string): readonly Game[];
  /** It only adds to how scenes look. It goes to their game, and a fault in one that nobody named is a warning. */
  isAccessory?: boolean;
  /** What an import's summary calls one. */
  countedAs?: string;
  /** For files too large to copy: what is kept in their place. `read` takes either, and `index` gives `CONDENSED_FROM`. */
  condense?: (bytes: Uint8Array, sha256: string) => Promise<Uint8Array>;
  /** Throws an InputError if it cannot be read. */
  read(bytes: Uint8Array, reading: Reading): Document;
  check(document: Document, reading: Reading): Diagnostic[];
  /** Left out for a kind that has no rows of its own. Its diagnostics are then reported, but not kept. */
  index?(document: Document): FileIndex;
  /** Left out where nothing finer than "the file changed" is worth keeping. Undefined is no file. */
  compare?(before: Uint8Array | undefined, after: Uint8Array | undefined): Difference[];
  /** Scenes are read or checked against it, so they are indexed again when it changes. */
  affectsScenes?: boolean;
  /** The words that it gives to subtitles. Those of no language count in every one, before any GXT's. */
  textOf?(document: Document, reading: Reading): FileText;
  /** Where one that came on its own goes in a mod: the start of its path, such as "models/". */
  modFolder: string;
  /** Left out where two versions that differ from their base are a conflict. */
  merge?(merger: Merger, sides: Versions<Uint8Array>): Uint8Array | undefined;
  /** For files whose entries share one set of names: a name that two of them define differently is a conflict. */
  entries?: {
    of(bytes: Uint8Array): Map<string, string>;
    without(bytes: Uint8Array, names: string[]): Uint8Array;
  };
  /** Files beside one that are kept with it. */
  companions?: { namedBy(bytes: Uint8Array): string[]; accepts(bytes: Uint8Array): boolean };
  /** What to say when one replaces another of its name, where a name says little about the file. */
  namesakeAdvice?: string;
}

// An import reads a file to check it, and the index then needs the same.
const documents = new WeakMap<Uint8Array, unknown>();

/** For bytes that were just made from this document. */
export function withKnownDocument(bytes: Uint8Array, document: unknown): Uint8Array {
  documents.set(bytes, document);
  return bytes;
}

/** Reads a file of an indexed kind once. */
export function documentOf<Document>(
  kind: StandaloneKind<Document>,
  bytes: Uint8Array,
  reading: Reading,
): Document {
  const document = (documents.get(bytes) as Document | undefined) ?? kind.read(bytes, reading);
  if (kind.index) documents.set(bytes, document);
  return document;
}

export interface ArchiveKind extends Recognisable {
  use: 'archive';
  /** Version 1 is two files: a `directory`, and bare `data`. */
  holds: 'both' | 'directory' | 'data';
}

export interface ListKind extends Recognisable {
  use: 'list';
}

export type FileKind = ScenePartKind | StandaloneKind | ArchiveKind | ListKind;
