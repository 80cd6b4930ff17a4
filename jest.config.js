import { availableParallelism } from 'node:os';

export default {
  // Jest would leave one of two cores idle.
  maxWorkers: Math.max(2, availableParallelism() - 1),
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // It loads TypeScript itself.
  runtime: '<rootDir>/test/support/jest/runtime.cjs',
  transform: {},
  setupFilesAfterEnv: ['<rootDir>/test/support/seed-properties.ts', '<rootDir>/test/support/equal-bytes.ts'],
  testTimeout: 120_000,
};
