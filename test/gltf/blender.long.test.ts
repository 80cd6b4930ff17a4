import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { Vector3 } from 'three';
import { stageOf } from '../../src/stage/build.js';
import { posesAt } from '../../src/stage/poses.js';
import { demoModel } from '../support/actors.js';
import { readAnpk } from '../support/anpk-reader.js';
import { demoCatalog } from '../support/catalog-file.js';
import { describeIf } from '../support/needs.js';
import { sceneOf } from '../support/open-scene.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

const SCRIPT = fileURLToPath(new URL('../fixtures/blender/edit-actors.py', import.meta.url));
const [ID, LAST_FRAME] = ['film/dock1a', 33];

describeIf(spawnSync('blender', ['--version']).status === 0)('in Blender', () => {
  test.each(['TEMPERANCE', 'BLENDER'])(
    'an actor is moved, an arm bent and a prop added, with the bone direction %s',
    async (direction) => {
      const [{ mutate, run, exported }, folder] = [await workbench(demoCatalog), tempFolder()];
      const [source, edited, noted] = ['dock1a.glb', 'edited.glb', 'poses.json'].map((name) =>
        join(folder, name),
      );
      await mutate('sceneCopy(id: "demo-sa/dock1a", collection: "film")');
      // Blender 3.4 takes long over each frame.
      await mutate(`sceneEdit(id: "${ID}", edits: [{ retime: { factor: 0.05 } }])`);
      const before = await exported(ID);
      await run('export', ID, '--as', 'glb', '--out', folder);
      const script = ['-P', SCRIPT, '--', source, edited, noted, String(LAST_FRAME), direction];
      await promisify(execFile)('blender', ['-b', '--factory-startup', '--python-exit-code', '1', ...script]);

      const { stdout } = await run('actors', 'import', edited, '--scene', ID, '--with-camera', '--json');
      const outcomes = Object.fromEntries(
        JSON.parse(stdout).actors.map(({ model, outcome }) => [model, outcome]),
      );
      expect(outcomes).toMatchObject({
        csmara: 'CHANGED',
        csteo: 'CHANGED',
        cscrate: 'UNCHANGED',
        csmug: 'ADDED',
      });
      const after = await exported(ID);
      const [old, next] = [before, after].map((files) => readAnpk(files['dock1a.ifp']).animations);
      expect(next.cscrate.bytes.equals(old.cscrate.bytes)).toBe(true);
      expect(after['dock1a.dat']).toEqual(before['dock1a.dat']);

      const files = Object.fromEntries(['cut', 'dat', 'ifp'].map((role) => [role, after[`dock1a.${role}`]]));
      const stage = stageOf(sceneOf('SAN_ANDREAS', files, 'dock1a'), { modelOf: demoModel });
      const distances = JSON.parse(readFileSync(noted, 'utf8')).flatMap((places, frame) =>
        posesAt(stage, frame / 0.03).flatMap(({ actor, bones }) =>
          Object.entries(places[actor.name] ?? {}).map(([name, place]) =>
            new Vector3(...bones[actor.model.bones.findIndex((bone) => bone.name === name)].subarray(12, 15))
              .sub(stage.origin)
              .distanceTo(new Vector3(...(place as number[]))),
          ),
        ),
      );
      // Two people of 25 bones, and three props.
      expect(distances).toHaveLength((LAST_FRAME + 1) * 53);
      expect(Math.max(...distances)).toBeLessThan(0.01);
    },
    240_000,
  );
});
