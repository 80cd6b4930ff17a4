import { CLASSIC_GAMES } from '../core/game.js';
import { LIMITS } from '../core/limits.js';
import { type Ide, readIde } from '../formats/ide/read.js';
import { type Dff, isDff, NOT_A_DFF, readDff, texturesOf } from '../formats/renderware/dff.js';
import { isTxd, NOT_A_TXD, readTxd, type Txd } from '../formats/renderware/txd.js';
import { identifyByName, type StandaloneKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

// Which entries of a game's archives are wanted depends on its scenes, so catalog/import/cast-models.ts takes those.

export const MODEL_FACT = {
  usesTexture: 'uses texture',
  dictionary: 'dictionary of model',
  parent: 'parent of dictionary',
  vehicle: 'key of vehicle',
};

/** -1 for a file that the game does not load. `path` may start above the game's folder. */
export function placeInLoadOrder(path: string, loadOrder: readonly string[]): number {
  return loadOrder.findIndex((listed) => `/${path.toLowerCase()}`.endsWith(`/${listed}`));
}

const renderWare = {
  use: 'standalone',
  isAccessory: true,
  modFolder: '',
  identify: identifyByName,
  gamesOf: () => CLASSIC_GAMES,
} satisfies Partial<StandaloneKind>;

export const dffFile: StandaloneKind<Dff> = {
  ...renderWare,
  assetKind: 'DFF',
  countedAs: 'model',
  extensions: ['.dff'],
  limit: { bytes: LIMITS.modelBytes, noun: 'a model' },
  recognises: ({ extension, head }) => extension === '.dff' && isDff(head),
  expected: NOT_A_DFF,
  read: (bytes) => readDff(bytes),
  check: () => [],
  index: (dff) => ({ facts: texturesOf(dff).map((key) => ({ type: MODEL_FACT.usesTexture, key })) }),
};

export const txdFile: StandaloneKind<Txd> = {
  ...renderWare,
  assetKind: 'TXD',
  countedAs: 'texture file',
  extensions: ['.txd'],
  limit: { bytes: LIMITS.modelBytes, noun: 'a texture dictionary' },
  recognises: ({ extension, head }) => extension === '.txd' && isTxd(head),
  expected: NOT_A_TXD,
  mattersInGame: (path) => /(^|\/)models\/(generic\/vehicle|generic|fonts)\.txd$/i.test(path),
  read: readTxd,
  check: ({ diagnostics }) => diagnostics,
};

export const ideFile: StandaloneKind<Ide> = {
  ...renderWare,
  assetKind: 'IDE',
  countedAs: 'IDE file',
  mattersInGame: (path, loadOrder) =>
    loadOrder.length > 0 ? placeInLoadOrder(path, loadOrder) >= 0 : /(^|\/)data\//i.test(path),
  extensions: ['.ide'],
  limit: TEXT_LIMIT,
  recognises: ({ extension }) => extension === '.ide',
  isText: () => true,
  read: readIde,
  check: ({ diagnostics }) => diagnostics,
  index: ({ dictionaries, parents, vehicles }) => ({
    facts: [
      ...Array.from(dictionaries, ([key, value]) => ({ type: MODEL_FACT.dictionary, key, value })),
      ...Array.from(parents, ([key, value]) => ({ type: MODEL_FACT.parent, key, value })),
      ...Array.from(vehicles, ([key, value]) => ({ type: MODEL_FACT.vehicle, key, value })),
    ],
  }),
};
