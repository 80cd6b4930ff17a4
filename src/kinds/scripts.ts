import { GAMES, gamesWhere, type ScriptFormat } from '../core/game.js';
import { LIMITS } from '../core/limits.js';
import { uint16At } from '../formats/binary/bytes.js';
import { imgKind } from '../formats/img/directory.js';
import { opensAsMainScript } from '../formats/scm/layout.js';
import {
  gameOfScript,
  readMainScript,
  readScriptArchive,
  readStreamedScript,
  type Script,
} from '../formats/scm/read.js';
import { identifyByName, type Identity, type StandaloneKind } from './kind.js';

const script = {
  use: 'standalone',
  limit: { bytes: LIMITS.scriptBytes, noun: 'a script' },
  gamesOf: () => gamesWhere(({ scripts }) => scripts?.areStreamed),
  modFolder: 'data/script/',
  check: () => [],
  affectsScenes: true,
} satisfies Partial<StandaloneKind<Script>>;

const inSlot =
  (slot: string) =>
  (_path: string, name: string): Identity => ({ name, slot, assetName: slot });

/** The Stories games put two sizes before the first jump, and number their commands differently. */
const isOfStories = (head: Uint8Array): boolean => uint16At(head, 8) === 2;

/** A small script of Vice City may load no text table, and so look like one of III. */
const LOOK_ALIKES: Record<ScriptFormat, ScriptFormat[]> = {
  GTA3: ['GTA3', 'VICE_CITY'],
  VICE_CITY: ['VICE_CITY'],
  SAN_ANDREAS: ['SAN_ANDREAS'],
};

export const mainScript: StandaloneKind<Script> = {
  ...script,
  assetKind: 'MAIN_SCRIPT',
  extensions: ['.scm'],
  sharesExtension: true,
  recognises: ({ name, extension, head }) =>
    extension === '.scm' && (opensAsMainScript(head) || (name === 'main.scm' && !isOfStories(head))),
  expected: 'It is not a compiled script of GTA III, Vice City or San Andreas.',
  mattersInGame: (path) => /(^|\/)data\/(script\/)?main\.scm$/i.test(path),
  identify: inSlot('main.scm'),
  tellsGameOfFolder: true,
  gamesOf: (load) => LOOK_ALIKES[gameOfScript(load())],
  read(bytes, { game }) {
    const scripts = game && GAMES[game].scripts;
    // A file with streamed scripts tells its own format.
    return readMainScript(bytes, scripts && !scripts.areStreamed ? scripts.format : undefined);
  },
};

export const scriptArchive: StandaloneKind<Script> = {
  ...script,
  assetKind: 'SCRIPT_ARCHIVE',
  extensions: ['.img'],
  onlyName: 'script.img',
  recognises: ({ name, head }) => name === 'script.img' && imgKind(head) === 'v2',
  mattersInGame: (path) => /(^|\/)data\/script\/script\.img$/i.test(path),
  identify: inSlot('script.img'),
  read: readScriptArchive,
};

/** An entry of `script.img` on its own, as Mod Loader takes it. */
export const streamedScript: StandaloneKind<Script> = {
  ...script,
  assetKind: 'STREAMED_SCRIPT',
  extensions: ['.scm'],
  recognises: ({ name, extension, head }) => extension === '.scm' && name !== 'main.scm' && head.includes(0),
  identify: identifyByName,
  read: (bytes, { assetName }) => readStreamedScript(bytes, assetName),
};

const CLEO_EXTENSIONS = ['.cs', '.cm', '.cs3', '.cs4'];

/** A script or mission for CLEO. It does not tell its game. */
export const cleoScript: StandaloneKind<Script> = {
  ...script,
  assetKind: 'CLEO_SCRIPT',
  countedAs: 'CLEO script',
  extensions: CLEO_EXTENSIONS,
  sharesExtension: true,
  // The source of a C# program has no zero byte.
  recognises: ({ extension, head }) => CLEO_EXTENSIONS.includes(extension) && head.includes(0),
  expected: 'It is not a compiled CLEO script.',
  mattersInGame: (path) => /(^|\/)cleo\/[^/]+$/i.test(path),
  identify: identifyByName,
  isAccessory: true,
  gamesOf: () => gamesWhere(({ scripts }) => scripts),
  read: (bytes, { assetName, game }) =>
    readStreamedScript(bytes, assetName, GAMES[game ?? 'SAN_ANDREAS'].scripts?.format),
  modFolder: 'cleo/',
};

export const SCRIPT_KINDS = [mainScript, scriptArchive, streamedScript, cleoScript];
