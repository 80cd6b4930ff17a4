import { basename, dirname } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { Store } from '../catalog/db/store.js';
import type { ImportOptions } from '../catalog/import/import-run.js';
import type { ImportReport } from '../catalog/import/report.js';
import { requireCollectionName } from '../core/collection-names.js';
import { isError, type Diagnostic } from '../core/diagnostic.js';
import { count, shortened } from '../core/wording.js';
import { isInstalledMod } from '../disk/installed-mods.js';
import { glyphsOf, isNamedFontMap } from '../formats/gxt/font-map.js';
import { decodeUnicode } from '../formats/text/decode.js';
import { RULES } from '../scenes/rules/index.js';
import type { Invocation } from './invocation.js';
import { readInput, usage } from './options.js';
import { formatConflict, formatDiagnostic, tally } from './output.js';
import { withProgress } from './progress.js';

const MOST_WARNINGS_SHOWN = 20;
const MOST_OF_A_KIND = 2;
const STOCK_CODES = new Set(RULES.flatMap(({ code, inStockScenes }) => (inStockScenes ? [code] : [])));

const isStock = ({ code }: Diagnostic): boolean => STOCK_CODES.has(code);

export const intoOption = (): Option =>
  new Option('--into <name>', 'the name of the mod, or other collection, that takes the files').argParser(
    usage(requireCollectionName),
  );

export async function importWithProgress(
  cli: Invocation,
  store: Store,
  paths: string[],
  options: ImportOptions,
): Promise<ImportReport> {
  const { importPaths } = await import('../catalog/actions/import.js');
  // An import makes much garbage and keeps little.
  cli.io.saveMemory?.();
  return withProgress(cli, 'Importing', (onProgress) =>
    importPaths(store, paths.map(cli.path), { ...options, onProgress }),
  );
}

/** Many of one kind must not crowd out the rest. */
function warningsToShow(warnings: Diagnostic[]): Diagnostic[] {
  if (warnings.length <= MOST_WARNINGS_SHOWN) return warnings;
  const counts = new Map<string, number>();
  const firstOfEach = warnings.filter(({ code }) => {
    counts.set(code, (counts.get(code) ?? 0) + 1);
    return (counts.get(code) ?? 0) <= MOST_OF_A_KIND;
  });
  return firstOfEach.slice(0, MOST_WARNINGS_SHOWN);
}

function sayMods(cli: Invocation, folders: string[]): void {
  if (folders.length > 0) cli.say('Installed mods were left out. You can import each as a mod of its own:');
  const taken = new Set<string>();
  for (const folder of folders) {
    const title = isInstalledMod(folder)
      ? basename(folder)
      : `${basename(dirname(folder))} ${basename(folder)}`;
    const words = title.toLowerCase().match(/\w+/g) ?? [];
    const wanted = ['mod', ...words].join('-').slice(0, 50);
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
    taken.add(name);
    cli.say(`  cutscenes import "${folder}" --into ${name}`);
  }
}

export function sayDiagnostics(
  cli: Invocation,
  { diagnostics, mods, editsKept, conflicts, retiredDemo }: ImportReport,
): void {
  const sides = { base: 'before', a: 'the catalog', b: 'the files' };
  for (const text of shortened(
    conflicts.map((conflict) => formatConflict(conflict, sides)),
    MOST_WARNINGS_SHOWN,
  ))
    cli.say(text);
  const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic) && !isStock(diagnostic));
  const shown = warningsToShow(warnings);
  for (const warning of shown) cli.say(formatDiagnostic(warning));
  if (shown.length < warnings.length)
    cli.say(
      `This list leaves out ${count(warnings.length - shown.length, 'warning')}. To see them all, run "cutscenes check" or add --json.`,
    );
  const stockCount = diagnostics.filter(isStock).length;
  if (stockCount > 0)
    cli.say(
      `This list leaves out ${count(stockCount, 'warning')} that the games' own scenes get too. To see them, run "cutscenes check" or add --json.`,
    );
  for (const error of diagnostics.filter(isError)) cli.say(formatDiagnostic(error));
  if (editsKept.length > 0) {
    const which = `${shortened(editsKept, 5).join(', ')} ${editsKept.length === 1 ? 'has' : 'have'}`;
    cli.say(
      `${which} not changed, so the catalog's later version stays. To take the file instead, add --overwrite-edits.`,
    );
  }
  sayMods(cli, mods);
  if (retiredDemo)
    cli.say(`The catalog now has files of yours, so the demo has left it: ${retiredDemo.join(', ')}.`);
}

export function summaryOf(report: ImportReport): string {
  const counts = {
    scene: report.scenes.length,
    'animation file': report.animationFiles.length,
    'text file': report.textFiles.length,
    ...report.otherFiles,
    archive: report.archives,
  };
  const found = Object.entries(counts).flatMap(([noun, amount]) => (amount > 0 ? [count(amount, noun)] : []));
  const notable = report.diagnostics.filter((diagnostic) => !isStock(diagnostic));
  const faults = notable.length > 0 ? ` ${tally(notable).replace(/^0 errors, /, '')}.` : '';
  if (found.length === 0 || report.conflicts.some(({ choice }) => !choice))
    return `Nothing was imported.${faults}`;
  return `Imported ${found.join(', ')} into ${report.collections.join(', ')}: ${report.changed} new or changed.${faults}`;
}

export function fontOption(cli: Invocation): Option {
  const collect = (text: string, earlier?: Record<string, string>): Record<string, string> => {
    const [, language, map = ''] = /^([\w-]+?)(?:\.gxt)?=(.+)$/is.exec(text) ?? [];
    if (!language) throw new InvalidArgumentError('Give LANGUAGE=MAP, such as american=sanltd.');
    const checked = (own: string): string => (glyphsOf(own), own);
    const value = isNamedFontMap(map)
      ? usage(checked)(map.toLowerCase())
      : readInput(cli.path(map), (bytes) => checked(decodeUnicode(bytes)));
    return { ...earlier, [language.toLowerCase()]: value };
  };
  return new Option(
    '--font <language=map>',
    "say which letters a translation's font has, such as american=sanltd; a map is stock, sanltd, a code page, or a file of lines such as C0=А (repeatable)",
  ).argParser(collect);
}
