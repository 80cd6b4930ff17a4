import { actorsReportOf, importActors } from '../../catalog/actions/actors.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import { errorInWords } from '../../stage/fit/fit-camera.js';
import { actorFitInWords, numberedLabel } from '../../stage/actors/describe-fit.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { dryRunOption, jsonOption, readInput } from '../options.js';
import { printOutcomes } from '../output.js';

interface Flags {
  scene: string;
  into?: string;
  withCamera?: boolean;
  camera?: string;
  overwriteEdits?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

async function run(cli: Invocation, path: string, { scene, json, ...flags }: Flags): Promise<void> {
  const file = { name: path, bytes: readInput(path, (bytes) => bytes, LIMITS.gltfBytes) };
  const options = { ...flags, withCamera: flags.withCamera ?? flags.camera !== undefined };
  const report = actorsReportOf(
    await withExistingCatalog(cli, (store) => importActors(store, scene, file, options)),
  );
  if (json) return cli.printJson(report);
  const models = report.actors.map(({ model }) => model);
  for (const [at, actor] of report.actors.entries())
    cli.print(`${numberedLabel(models, at)}: ${actorFitInWords(actor)}`);
  const { camera } = report;
  if (camera)
    cli.print(
      `Camera: ${count(camera.cutsMs.length + 1, 'shot')}, off by at most ${errorInWords(camera.worstError)}`,
    );
  printOutcomes(cli, report, options);
}

export const define: DefineCommand = (command, cli) => {
  command
    .command('import')
    .description("give a scene's cast the motion that it has in a glTF file, as one change")
    .argument('<file.glb>', 'a .glb, or a .gltf that holds its own data')
    .requiredOption('--scene <id>', 'the scene, such as my-mod/intro1a')
    .option('--into <mod>', "for a game's scene, the mod that gets the change; it is made if need be")
    .option('--with-camera', "take the file's camera too, if it has changed")
    .option('--camera <name>', 'the same, where the file has several cameras')
    .option(
      '--overwrite-edits',
      "where the scene was edited after the file was made, take the file's version",
    )
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => run(cli, cli.path(path), flags));
};
