import { count } from '../core/wording.js';

export const VERDICTS = {
  FITS: 'fits',
  FLAWED: 'plays, with flaws',
  BREAKS: 'breaks',
  UNTRIED: 'not tried, since its .ifp is missing',
};

export function skeletonInWords({ isSkinned, boneCount }: { isSkinned: boolean; boneCount: number }): string {
  return isSkinned ? `skinned, with ${count(boneCount, 'bone')}` : `rigid, with ${count(boneCount, 'frame')}`;
}
