// Runs in a browser. It draws one set with the player's own parts, and as a plain three.js scene.
import * as three from 'three';
import { SAN_ANDREAS_MAP } from '../../src/core/game-maps.js';
import { PLAIN_LIGHT } from '../../src/stage/set/light.js';
import { matrixOf } from '../../src/stage/set/map.js';
import { unpackScenery } from '../../src/stage/transfer.js';
import { fetchPacked } from '../../web/player/load.js';
import { dispose } from '../../web/renderer/dispose.js';
import { MapSet } from '../../web/renderer/map-set.js';
import { sampled } from '../../web/renderer/textures.js';

const [WIDTH, HEIGHT, HEADINGS] = [960, 540, 8];
const gl = new three.WebGLRenderer({ antialias: true });
gl.setSize(WIDTH, HEIGHT);
const camera = new three.PerspectiveCamera(40, WIDTH / HEIGHT, 0.1, 2000);
camera.up.set(0, 0, 1);

const sceneryAt = async (url) => unpackScenery(await fetchPacked(url));

function ours(scenery) {
  const set = new MapSet(scenery, SAN_ANDREAS_MAP);
  const look = { light: PLAIN_LIGHT, hour: 12, removals: [] };
  set.arrange({ stage: { origin: new three.Vector3(...scenery.origin) }, look });
  return new three.Scene().add(set);
}

/** Objects share their model's geometry and their textures' materials. */
function plain({ objects, meshes, textures, origin }) {
  const materials = new Map(
    Array.from(textures, ([key, own]) => {
      const map = sampled(new three.DataTexture(own.rgba, own.width, own.height), own);
      return [key, new three.MeshBasicMaterial({ map, vertexColors: true, alphaTest: 0.5 })];
    }),
  );
  const models = new Map(
    Array.from(meshes, ([name, [{ positions, uvs, day, surfaces }]]) => {
      const geometry = new three.BufferGeometry()
        .setIndex(surfaces.flatMap(({ indices }) => [...indices]))
        .setAttribute('position', new three.BufferAttribute(positions, 3))
        .setAttribute('uv', new three.BufferAttribute(uvs, 2))
        .setAttribute('color', new three.BufferAttribute(day, 4, true));
      surfaces.reduce(
        (start, { indices }, at) => (geometry.addGroup(start, indices.length, at), start + indices.length),
        0,
      );
      return [name, [geometry, surfaces.map(({ material }) => materials.get(material.texture))]];
    }),
  );
  const scene = Object.assign(new three.Scene(), {
    fog: new three.Fog('#b4c8dc', 100, 800),
    background: new three.Color('#b4c8dc'),
  });
  for (const object of objects) {
    const mesh = new three.Mesh(...models.get(object.model.name));
    mesh.applyMatrix4(new three.Matrix4().fromArray(matrixOf(object)));
    mesh.position.sub(new three.Vector3(...origin));
    scene.add(mesh);
  }
  return scene;
}

/** Reading a pixel waits for the GPU. */
function frameMs(scene, heading) {
  const turn = (2 * Math.PI * heading) / HEADINGS;
  camera.lookAt(Math.cos(turn), Math.sin(turn), 0);
  const [start, context] = [performance.now(), gl.getContext()];
  gl.render(scene, camera);
  context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
  return performance.now() - start;
}

globalThis.measureFrames = async (url, objectCount) => {
  const whole = await sceneryAt(url);
  const scenery = { ...whole, objects: whole.objects.slice(0, objectCount) };
  const sides = [ours(scenery), plain(scenery)].map((scene) => ({ scene, times: [], draws: 0 }));
  for (let frame = -HEADINGS; frame < 3 * HEADINGS; frame++)
    for (const side of sides) {
      const ms = frameMs(side.scene, frame);
      if (frame >= 0) side.times.push(ms);
      side.draws = Math.max(side.draws, gl.info.render.calls);
    }
  const surfaces = scenery.objects.flatMap(({ model }) => scenery.meshes.get(model.name)[0].surfaces);
  return {
    sides: sides.map(({ scene, ...figures }) => (dispose(scene), figures)),
    objects: scenery.objects.length,
    triangles: surfaces.reduce((sum, { indices }) => sum + indices.length / 3, 0),
    textures: new Set(surfaces.map(({ material }) => material.texture)).size,
  };
};

/** How many textures and geometries the GPU holds after each set has been shown and taken away. */
globalThis.openInTurn = async (urls) => {
  const held = [];
  for (const url of urls) {
    const scene = ours(await sceneryAt(url));
    frameMs(scene, 0);
    dispose(scene);
    held.push(gl.info.memory.textures + gl.info.memory.geometries);
  }
  return held;
};
