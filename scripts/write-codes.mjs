// Rewrites the tables that end docs/diagnostics.md. What stands above them is written by hand.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { CODES } from '../dist/core/codes/index.js';

const PAGE = new URL('../docs/diagnostics.md', import.meta.url);

const rowOf = ([meaning, ...codes]) => `| ${codes.map((code) => `\`${code}\``).join(', ')} | ${meaning} |\n`;
const tables = Object.entries(CODES).map(
  ([heading, rows]) => `### ${heading}\n\n| Code | Meaning |\n| - | - |\n${rows.map(rowOf).join('')}`,
);

const [byHand] = readFileSync(PAGE, 'utf8').split(/(?<=^## Codes$)/m);
const style = { ...(await resolveConfig(PAGE)), parser: 'markdown' };
writeFileSync(PAGE, await format([byHand, ...tables].join('\n\n'), style));
