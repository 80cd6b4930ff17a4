// Usage: npm test -- [JEST OPTIONS]. Every test but the long ones.
import { runTests } from './run-jest.mjs';

process.on('exit', () =>
  console.error(
    '\nThe long suites (browser, kill, fuzz, packaging) were left out. Run them with: npm run test:long',
  ),
);

runTests([...process.argv.slice(2), '--testPathIgnorePatterns=\\.long\\.test\\.ts$']);
