// Prints one line for each flag of each command, and for each export, of the built package.
import { run } from '../../dist/cli/run.js';

const matchesOf = (text, pattern) => [...new Set(text.match(pattern))];

async function helpOf(...command) {
  let text = '';
  await run([...command, '--help'], {
    stdout: { write: (part) => (text += part) },
    stderr: process.stderr,
    env: {},
  });
  return text;
}

async function printFlagsBelow(...parent) {
  const [, listed = ''] = (await helpOf(...parent)).split('Commands:');
  for (const name of matchesOf(listed.split('\n\n')[0], /(?<=^ {2})\w+/gm)) {
    if (name === 'help') continue;
    const command = [...parent, name];
    for (const flag of matchesOf(await helpOf(...command), /(?<=^ {2}(-\w, )?)--[\w-]+/gm))
      console.log(`cutscenes ${command.join(' ')} ${flag}`);
    await printFlagsBelow(...command);
  }
}

await printFlagsBelow();

for (const name of ['cutscene-catalog', 'cutscene-catalog/formats']) {
  for (const member of Object.keys(await import(name))) console.log(`import { ${member} } from '${name}'`);
}
