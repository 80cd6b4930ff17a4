// Usage: npm run test:long -- [JEST OPTIONS]. The tests that `npm test` leaves out.
import { runTests } from './run-jest.mjs';

runTests([...process.argv.slice(2), '--testTimeout=300000', '--testMatch=**/*.long.test.ts']);
