import { InvalidArgumentError } from 'commander';
import { cameraReportOf, importCamera } from '../../catalog/actions/import-camera.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import { errorInWords } from '../../stage/fit/fit-camera.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { dryRunOption, jsonOption, readInput } from '../options.js';
import { printOutcomes } from '../output.js';

interface Flags {
  scene: string;
  into?: string;
  camera?: string;
  cuts?: number[];
  keepClock?: boolean;
  overwriteEdits?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

function parseCuts(text: string): number[] {
  if (/^none$/i.test(text)) return [];
  const times = text.trim().split(/[\s,;]+/);
  if (times.every((time) => /^\d+(\.\d+)?$/.test(time))) return times.map((time) => Number(time) * 1000);
  throw new InvalidArgumentError('Give seconds with commas between, such as 2,3.5; or none.');
}

async function run(cli: Invocation, path: string, { scene, cuts, json, ...options }: Flags): Promise<void> {
  const file = { name: path, bytes: readInput(path, (bytes) => bytes, LIMITS.gltfBytes) };
  const report = cameraReportOf(
    await withExistingCatalog(cli, (store) => importCamera(store, scene, file, { ...options, cutsMs: cuts })),
  );
  if (json) return cli.printJson(report);
  const keys = Object.entries(report.keyCounts).map(([track, keyCount]) => `${keyCount} ${track}`);
  cli.print(
    `Camera: ${report.camera}, ${count(report.frameCount, 'frame')} in ${report.durationMs / 1000} s`,
  );
  cli.print(
    `Cuts, in seconds: ${report.cutsMs.map((timeMs) => timeMs / 1000).join(',') || 'none'}${cuts ? '' : ' (give others with --cuts)'}`,
  );
  cli.print(`Keys: ${keys.join(', ')}`);
  cli.print(`Worst error: ${errorInWords(report.worstError)}`);
  printOutcomes(cli, report, options);
}

export const define: DefineCommand = (command, cli) => {
  command
    .command('import')
    .description("replace a scene's camera by that of a glTF file, as one revision")
    .argument('<file.glb>', 'a .glb, or a .gltf that holds its own data')
    .requiredOption('--scene <id>', 'the scene, such as my-mod/intro1a')
    .option('--into <mod>', "for a game's scene, the mod that gets the change; it is made if need be")
    .option('--camera <name>', 'which camera, where the file has several')
    .option(
      '--cuts <seconds>',
      'where shots start, such as 2,3.5; or none (default: where the camera leaps)',
      parseCuts,
    )
    .option('--keep-clock', "start the scene at the file's time 0, and not at its earliest key")
    .option(
      '--overwrite-edits',
      "take the file's camera even if the scene's was edited after the file was made",
    )
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => run(cli, cli.path(path), flags));
};
