// Usage: npm run prove-install -- [tarball] [git]. Installs the package outside the checkout, and puts it to work.
import { runTests } from './run-jest.mjs';

const SOURCES = ['tarball', 'git'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : SOURCES;
if (!chosen.every((source) => SOURCES.includes(source))) {
  console.error('Usage: npm run prove-install -- [tarball] [git]');
  process.exit(2);
}

runTests(['--verbose', '--runTestsByPath', 'test/install.long.test.ts'], { INSTALL_FROM: chosen.join() });
