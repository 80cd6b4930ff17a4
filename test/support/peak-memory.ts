/** Node's arguments for a command that is to report its peak size. */
export const REPORT_PEAK = [
  '--import',
  new URL('../../bench/processes/peak-memory.mjs', import.meta.url).href,
];

/** In bytes. */
export const peakOf = ({ stderr }) => Number(/\n(\d+)$/.exec(stderr)[1]);
