import { describe } from '@jest/globals';

/** Set by `.ci/run`, where a suite that lacks its tool must fail instead of being skipped. */
export const RUN_ALL = Boolean(process.env.CUTSCENES_ALL_TESTS);

export const describeIf = (isAvailable) => (isAvailable || RUN_ALL ? describe : describe.skip);
