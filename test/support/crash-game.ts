import { readFileSync } from 'node:fs';
import { renameIfpPackage } from '../../src/formats/ifp/edit.js';
import { buildImgV2 } from './img-builder.js';
import { tempFolder } from './temp.js';

const demoFile = (path) => readFileSync(new URL(`../../seed/demo/${path}`, import.meta.url));

/** A folder with an archive of `count` scenes, as many IV scenes, text and a .x. Scenes from `firstMoved` play elsewhere. */
export function crashGame(count, firstMoved = count) {
  const numbers = Array.from({ length: count }, (_, index) => index);
  const cut = demoFile('demo-sa/dock1a.cut').toString('latin1');
  const cutOf = (number) =>
    cut
      .replace('1500,2800', `${number},2800`)
      .replace('offset 2710', `offset ${number < firstMoved ? 2710 : 100}`);
  const entries = numbers.flatMap((number) => [
    { name: `s${number}.cut`, bytes: Buffer.from(cutOf(number), 'latin1') },
    { name: `s${number}.dat`, bytes: demoFile('demo-sa/dock1a.dat') },
    { name: `s${number}.ifp`, bytes: renameIfpPackage(demoFile('demo-sa/dock1a.ifp'), `s${number}`) },
  ]);
  return tempFolder({
    'sa/cuts.img': buildImgV2(entries),
    'sa/american.gxt': demoFile('demo-sa/american.gxt'),
    'robot.x': demoFile('demo-x/robot.x'),
    ...Object.fromEntries(numbers.map((number) => [`iv/f${number}.cut`, demoFile('demo-iv/ferry_1.cut')])),
  });
}

const EDIT = `mutation ($id: ID!, $value: Int!, $fov: Float!) {
  sceneEdit(id: $id, edits: [
    { subtitleUpdate: { index: 0, durationMs: $value } }
    { cameraKeyUpdate: { track: FOV, index: 0, scalar: { value: $fov } } }
  ]) { scene { revision } files { sha256 } userErrors { message } }
}`;

/**
 * Edits a demo scene's .cut and .dat together, over and over, until `isDone` or until the server is gone. Each answer
 * goes into `acknowledged` as `{ id, revision, files }`.
 */
export async function keepEditing(server, id, acknowledged, isDone = () => false) {
  for (let count = 1; !isDone(); count++) {
    const variables = { id, value: 100 + (count % 1000), fov: 40 + (count % 1000) / 100 };
    const response = await server
      .post({ query: EDIT, variables })
      .then((reply) => reply.json())
      .catch(() => null);
    if (!response) return;
    const { scene, files } = response.data?.sceneEdit ?? {};
    if (!scene) throw new Error(JSON.stringify(response));
    acknowledged.push({ id, revision: scene.revision, files: files.map((file) => file.sha256) });
  }
}

/** The acknowledged edits whose files are not among the `assets` that stock SQLite found. */
export function lostEdits(acknowledged, assets) {
  return acknowledged.filter(
    ({ id, revision, files }) =>
      !files.every((sha256) => assets[id]?.files.includes(`${revision} ${sha256}`)),
  );
}
