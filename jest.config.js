import { availableParallelism } from 'node:os';

export default {
  // Jest would leave one of two cores idle.
  maxWorkers: Math.max(2, availableParallelism() - 1),
  // Jest keeps every module that a test file loaded, and a large heap makes each collection slow.
  workerIdleMemoryLimit: '700MB',
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  setupFiles: ['<rootDir>/test/support/seed-properties.ts'],
  setupFilesAfterEnv: ['<rootDir>/test/support/equal-bytes.ts'],
  testTimeout: 120_000,
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.tsx?$': [
      '@swc/jest',
      { jsc: { target: 'es2023', transform: { react: { runtime: 'automatic', importSource: 'preact' } } } },
    ],
  },
};
