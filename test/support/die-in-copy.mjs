// Preloaded into a process that is to be killed in the middle of copying a file.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

fs.copyFileSync = (from, to) => {
  fs.writeFileSync(to, fs.readFileSync(from).subarray(0, 100));
  process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
