// Preloaded into a measured process, to tell its peak resident size on the last line of standard error.
import { readFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

// Linux hands a child the peak of the process that forked it, so there the child's own figure is read instead.
const peakKilobytes = () =>
  process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

if (isMainThread) process.on('exit', () => writeSync(2, `\n${peakKilobytes() * 1024}`));
