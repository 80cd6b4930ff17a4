import { readFileSync } from 'node:fs';
import { expect } from '@jest/globals';
import { openCatalog } from '../../src/index.js';
import { buildGxt } from '../support/gxt-builder.js';
import { stagedScene } from '../support/staged-scene.js';
import { tempDb, tempFolder } from '../support/temp.js';

const demo = (name) => readFileSync(new URL(`../../seed/demo/demo-iv/${name}`, import.meta.url));

/**
 * `sa/pair` cuts between two frames, and has a line with no French. `sa/bare` has no animations. `iv/ferry_1` plays in
 * two places, with no camera from 14 to 26 seconds. `fix/pair` has a narrow, tilted lens.
 */
export async function playerCatalog(): Promise<string> {
  const [db, pair] = [tempDb(), stagedScene()];
  const catalog = await openCatalog(db);
  await catalog.import(
    tempFolder({
      ...pair,
      'pair.cut': pair['pair.cut'].replace('HI\n', 'HI\n2500,1000,BYE\n'),
      'pair.dat': pair['pair.dat'].replaceAll('2.0f', '2.01f'),
      'bare.cut': pair['pair.cut'],
      'bare.dat': pair['pair.dat'],
      'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { HI: 'Hello there.', BYE: 'Goodbye.' } }),
      'french.gxt': buildGxt('SAN_ANDREAS', { MAIN: { HI: 'Bonjour.' } }),
    }),
  );
  await catalog.import(
    tempFolder({
      'ferry_1.cut': String(demo('ferry_1.cut')).replace(/(\[OFFSET\]\s+)842/, '$1100'),
      'ferry_1_0.wad': demo('ferry_1_0.wad'),
      'ferry_1p2_0.wad': demo('ferry_1p2_0.wad'),
    }),
  );
  const lens = '{ fov: 40, roll: 8 }';
  for (const call of [
    'sceneDescribe(id: "sa/pair", mission: "Errand")',
    'sceneDescribe(id: "sa/bcesa4w", mission: "Errand")',
    'sceneDescribe(id: "sa/bare", mission: "Favour")',
    'sceneDescribe(id: "sa/bcesar2", mission: "Rumour")',
    'sceneCopy(id: "sa/pair", collection: "fix")',
    `sceneEdit(id: "fix/pair", edits: [{ shotViewSet: { shot: 0, start: ${lens}, end: ${lens} } }])`,
  ])
    expect(JSON.stringify(await catalog.query(`mutation { ${call} { userErrors { message } } }`))).toContain(
      '"userErrors":[]',
    );
  await catalog.close();
  return db;
}
