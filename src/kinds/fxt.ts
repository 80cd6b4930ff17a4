import { type Fxt, gxtOfFxt, readFxt } from '../formats/fxt/read.js';
import { identifyByName, type StandaloneKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

export const fxt: StandaloneKind<Fxt> = {
  use: 'standalone',
  assetKind: 'FXT',
  extensions: ['.fxt'],
  limit: TEXT_LIMIT,
  recognises: ({ extension }) => extension === '.fxt',
  mattersInGame: (path) => /(^|\/)cleo\/cleo_text\/[^/]+$/i.test(path),
  isText: () => true,
  identify: identifyByName,
  gamesOf: () => ['SAN_ANDREAS', 'VICE_CITY', 'GTA3'],
  read: readFxt,
  check: ({ diagnostics }) => diagnostics,
  affectsScenes: true,
  textOf: (document) => ({ language: null, gxt: gxtOfFxt(document) }),
  modFolder: 'cleo/cleo_text',
};
