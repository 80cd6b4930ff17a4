// What programs may rely on besides the schema, read from the built package as they would meet it.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const run = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' });
const matchesOf = (text, pattern) => [...new Set(text.match(pattern))];

function commandLines() {
  const commands = matchesOf(run(CLI, '--help').split('Commands:')[1], /(?<=^ {2})\w+/gm);
  return commands
    .filter((command) => command !== 'help')
    .flatMap((command) =>
      matchesOf(run(CLI, command, '--help'), /(?<=^ {2}(-\w, )?)--[\w-]+/gm).map(
        (flag) => `cutscenes ${command} ${flag}`,
      ),
    );
}

function exportsOf(name) {
  const script = `console.log(Object.keys(await import("${pathToFileURL(createRequire(import.meta.url).resolve(name))}")).join())`;
  return matchesOf(run('--input-type=module', '--eval', script), /\w+/g).map(
    (member) => `import { ${member} } from '${name}'`,
  );
}

/** One line for each flag of each command, and for each export. */
export function surface() {
  return [...commandLines(), ...exportsOf('cutscene-catalog'), ...exportsOf('cutscene-catalog/formats')];
}
