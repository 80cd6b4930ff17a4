import { vec3 } from 'gl-matrix';
import type { Model } from '../../animation/model/model.js';
import { pngOf } from '../../formats/image/web-image.js';
import { isShown } from '../../stage/set/choose.js';
import type { Scenery } from '../../stage/set/scenery.js';
import type { Stage } from '../../stage/stage.js';
import { tripleOf } from '../../stage/view.js';
import type { GltfBuilder } from './builder.js';
import { ModelWriter } from './model.js';

/** Puts a scene's set below the node `root`, as it is at the scene's own hour. The objects of one model share its mesh. */
export function addSet(gltf: GltfBuilder, root: number, { origin, setting }: Stage, scenery: Scenery): void {
  const writer = new ModelWriter(gltf);
  const images = new Map(
    Array.from(scenery.textures, ([key, texture]) => [
      key,
      { ...pngOf(texture), width: undefined, wrap: texture.wrap },
    ]),
  );
  const models = new Map<string, Model>();
  for (const [name, own] of scenery.meshes) {
    const meshes = own.map((mesh) => ({ ...mesh, name, bone: -1, skin: null, normals: null }));
    models.set(name, { bones: [], meshes, textures: scenery.textures });
  }
  for (const object of scenery.objects) {
    const { name } = object.model;
    const model = models.get(name);
    if (!model || (setting && !isShown(object, setting))) continue;
    const translation = [...vec3.subtract([], object.position, tripleOf(origin))];
    writer.add(model, images, gltf.addNode({ name, translation, rotation: object.rotation }, root), name);
  }
}
