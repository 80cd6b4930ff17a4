import { actorsReportOf, importActors } from '../../catalog/actions/actors.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import { errorInWords } from '../../stage/fit/fit-camera.js';
import { actorFitInWords } from '../../stage/actors/describe-fit.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { dryRunOption, jsonOption, readInput } from '../options.js';
import { printOutcomes } from '../output.js';

interface Flags {
  scene: string;
  withCamera?: boolean;
  camera?: string;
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
  for (const actor of report.actors) cli.print(`${actor.model}: ${actorFitInWords(actor)}`);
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
    .option('--with-camera', "take the file's camera too, if it has changed")
    .option('--camera <name>', 'the same, where the file has several cameras')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => run(cli, cli.path(path), flags));
};
