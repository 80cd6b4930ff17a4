import { CLASSIC_GAMES } from '../core/game.js';
import type { IfpPackage } from '../formats/ifp/package.js';
import { isKeptWhole } from './archive.js';
import type { AnimationIndex } from './file-index.js';
import type { ScenePartKind } from './kind.js';
import { ANIMATION_LIMIT } from './size-limits.js';

export const ifp: ScenePartKind = {
  use: 'scene',
  role: 'ifp',
  games: CLASSIC_GAMES,
  extensions: ['.ifp'],
  limit: ANIMATION_LIMIT,
  recognises: ({ format }) => format === 'ifp',
  expected: 'It does not start with ANPK, ANP2 or ANP3, as an IFP does.',
  isTakenFrom: isKeptWhole,
};

export function indexOfIfp({ format, name: packageName, animations }: IfpPackage): AnimationIndex {
  const sets = animations.map(({ name, keyCount, durationMs, tracks }) => ({
    name,
    keyCount,
    keyTimeCount: null,
    firstTick: null,
    lastTick: null,
    ticksPerSecond: null,
    durationMs,
    tracks: tracks.map(({ bone, boneId, kinds, keyCount }) => ({ bone, boneId, kinds, keyCount })),
  }));
  return { format, packageName, frames: [], sets };
}
