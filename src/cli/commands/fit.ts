import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fitModel } from '../../catalog/actions/fit-model.js';
import type { Upload } from '../../catalog/actions/import.js';
import { groupBy } from '../../core/group-by.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import { skeletonInWords, VERDICTS } from '../../render/model-fit.js';
import { stemOf } from '../../scenes/scene-file.js';
import { withFilledCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { jsonOption, readInput } from '../options.js';
import { formatDiagnostic } from '../output.js';

interface Flags {
  as?: string;
  collection?: string;
  json?: boolean;
}

const uploadAt = (name: string): Upload => ({
  name,
  bytes: readInput(name, (bytes) => bytes, LIMITS.modelBytes),
});

function texturesBeside(path: string): Upload | undefined {
  const wanted = `${stemOf(basename(path))}.txd`;
  const name = readdirSync(dirname(path)).find((each) => each.toLowerCase() === wanted);
  return name === undefined ? undefined : uploadAt(join(dirname(path), name));
}

async function run(cli: Invocation, path: string, { json, ...flags }: Flags): Promise<void> {
  const request = { ...flags, dff: uploadAt(path), txd: texturesBeside(path) };
  const { fit } = await withFilledCatalog(cli, (store) => store.read((db) => fitModel(db, request)));
  if (fit.breaks) cli.fail();
  if (json) return cli.printJson(fit);
  cli.print(`${basename(path)} as ${fit.model}: ${skeletonInWords(fit)}.`);
  for (const { id, verdict, misfits } of fit.scenes)
    cli.print([`${id}: ${VERDICTS[verdict]}`, ...misfits.map(({ message }) => message)].join('\n  '));
  for (const diagnostic of fit.diagnostics) cli.print(formatDiagnostic(diagnostic));
  const counts = new Map(groupBy(fit.scenes, ({ verdict }) => verdict));
  const [broken = 0, flawed = 0] = [counts.get('BREAKS')?.length, counts.get('FLAWED')?.length];
  const tried = fit.scenes.length - (counts.get('UNTRIED')?.length ?? 0);
  cli.print(`Tried in ${count(tried, 'scene')}: ${broken} would break, and ${flawed} would play with flaws.`);
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<file.dff>', 'the model; a .txd of the same name beside it gives its textures')
    .option('--as <model>', "the model that it should replace (default: the file's name)")
    .option('--collection <name>', 'only the scenes of this game or mod')
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => run(cli, cli.path(path), flags));
};
