import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('print-surface.mjs', import.meta.url));

let lines;

/** What programs may rely on besides the schema, read from the built package as they would meet it. */
export const surface = () =>
  (lines ??= execFileSync(process.execPath, [SCRIPT], { encoding: 'utf8' }).trimEnd().split('\n'));
