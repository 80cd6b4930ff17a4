// Preloaded into a measured process, to tell its peak resident size on the last line of standard error.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => writeSync(2, `\n${process.resourceUsage().maxRSS * 1024}`));
