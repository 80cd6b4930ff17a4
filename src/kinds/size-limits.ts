import { LIMITS } from '../core/limits.js';

export const TEXT_LIMIT = { bytes: LIMITS.textBytes, noun: 'a text file' };
export const ANIMATION_LIMIT = { bytes: LIMITS.animationBytes, noun: 'an animation file' };
