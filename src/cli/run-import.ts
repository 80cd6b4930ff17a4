import { basename } from 'node:path';
import { Presets, SingleBar } from 'cli-progress';
import { Option } from 'commander';
import { requireCollectionName } from '../catalog/collection-names.js';
import type { Store } from '../catalog/database/store.js';
import { importPaths } from '../catalog/import/import-files.js';
import type { ImportOptions } from '../catalog/import/import.js';
import type { ImportReport } from '../catalog/import/report.js';
import { isError } from '../formats/diagnostic.js';
import { counted } from '../scenes/compare/pairing.js';
import { usage } from './options.js';
import { formatDiagnostic, say, tally } from './output.js';

const MOST_WARNINGS_SHOWN = 20;

export const intoOption = (): Option =>
  new Option('--into <name>', "a collection of your own, such as a mod's").argParser(
    usage(requireCollectionName),
  );

/** The bar shows only on a terminal. */
export async function importWithProgress(
  store: Store,
  paths: string[],
  options: ImportOptions,
): Promise<ImportReport> {
  const bar = new SingleBar(
    { format: 'Importing {bar} {percentage}%', clearOnComplete: true, linewrap: true },
    Presets.legacy,
  );
  bar.start(1, 0);
  try {
    return await importPaths(store, paths, {
      ...options,
      onProgress: (done, total) => bar.update(total > 0 ? done / total : 0),
    });
  } finally {
    bar.stop();
  }
}

export function sayDiagnostics({ diagnostics, mods }: ImportReport): void {
  const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic));
  for (const diagnostic of [...warnings.slice(0, MOST_WARNINGS_SHOWN), ...diagnostics.filter(isError)])
    say(formatDiagnostic(diagnostic));
  if (warnings.length > MOST_WARNINGS_SHOWN) {
    say(
      `Not shown: ${counted(warnings.length - MOST_WARNINGS_SHOWN, 'warning')}. "cutscenes check" and --json list them all.`,
    );
  }
  if (mods.length > 0) say('Installed mods were left out. Each can go into a collection of its own:');
  for (const folder of mods) {
    const name = basename(folder)
      .toLowerCase()
      .replace(/[^\w-]+/g, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 50);
    say(`  cutscenes import "${folder}" --into ${name ? `mod-${name}` : 'mod'}`);
  }
}

export function summaryOf(report: ImportReport): string {
  const counts = {
    scene: report.scenes.length,
    'animation file': report.animationFiles.length,
    'text file': report.textFiles.length,
    archive: report.archives,
  };
  const found = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : []));
  const faults =
    report.diagnostics.length > 0 ? ` ${tally(report.diagnostics).replace(/^0 errors, /, '')}.` : '';
  if (found.length === 0) return `Nothing was imported.${faults}`;
  return `Imported ${found.join(', ')} into ${report.collections.join(', ')}: ${report.changed} new or changed.${faults}`;
}
