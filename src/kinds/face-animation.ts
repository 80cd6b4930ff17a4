import { readAnm } from '../formats/anm/read.js';
import { isKeptWhole } from './archive.js';
import type { ScenePartKind } from './kind.js';
import { ANIMATION_LIMIT } from './size-limits.js';

export const faceAnimation: ScenePartKind = {
  use: 'scene',
  role: 'anm',
  games: ['GTA3'],
  tellsGameOfFolder: true,
  extensions: ['.anm'],
  limit: ANIMATION_LIMIT,
  recognises: ({ format }) => format === 'anm',
  expected: 'It does not start with a RenderWare animation chunk, as a face animation does.',
  isTakenFrom: isKeptWhole,
  // "a1_ss0_asuka" may belong to "a1_ss0" or "a1", the longer being likelier.
  possibleScenes: (stem) => [...stem.matchAll(/_/g)].map((match) => stem.slice(0, match.index)).reverse(),
  verify: (bytes) => void readAnm(bytes),
};
