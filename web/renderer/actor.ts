import * as three from 'three';
import type { Material, Mesh, Model, Texture } from '../../src/animation/model/model.js';
import { emptyPose, type Pose } from '../../src/animation/model/pose.js';
import { poseActor } from '../../src/stage/poses.js';
import type { Actor, Stage } from '../../src/stage/stage.js';
import type { Moment, Part } from './part.js';
import { sampled } from './textures.js';

/** Gives one GPU texture for each run of pixels, however many actors wear it. */
class Textures extends Map<Texture, three.DataTexture> {
  of(source: Texture): three.DataTexture {
    const known = this.get(source);
    if (known) return known;
    const texture = sampled(new three.DataTexture(source.rgba, source.width, source.height), source);
    texture.colorSpace = three.SRGBColorSpace;
    this.set(source, texture);
    return texture;
  }
}

function materialOf(
  { colour: [red, green, blue, opacity], texture }: Material,
  model: Model,
  textures: Textures,
): three.Material {
  const pixels = texture === null ? undefined : model.textures.get(texture);
  return new three.MeshLambertMaterial({
    color: new three.Color().setRGB(red, green, blue, three.SRGBColorSpace),
    map: pixels ? textures.of(pixels) : null,
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    alphaTest: opacity < 1 ? 0 : 0.4,
    side: three.DoubleSide,
  });
}

function geometryOf({ positions, normals, uvs, skin, surfaces }: Mesh): three.BufferGeometry {
  const geometry = new three.BufferGeometry();
  const indices = new Uint32Array(surfaces.reduce((sum, surface) => sum + surface.indices.length, 0));
  let start = 0;
  surfaces.forEach((surface, index) => {
    indices.set(surface.indices, start);
    geometry.addGroup(start, surface.indices.length, index);
    start += surface.indices.length;
  });
  geometry.setIndex(new three.BufferAttribute(indices, 1));
  geometry.setAttribute('position', new three.BufferAttribute(positions, 3));
  if (normals) geometry.setAttribute('normal', new three.BufferAttribute(normals, 3));
  else geometry.computeVertexNormals();
  if (uvs) geometry.setAttribute('uv', new three.BufferAttribute(uvs, 2));
  if (skin) {
    geometry.setAttribute('skinIndex', new three.BufferAttribute(skin.joints, 4));
    geometry.setAttribute('skinWeight', new three.BufferAttribute(skin.weights, 4));
  }
  return geometry;
}

/** An actor's meshes. The stage poses the bones, so three.js only draws. */
export class ActorView extends three.Group {
  /** Where its root bone is. */
  readonly root = new three.Vector3();
  readonly #pose: Pose;
  /** They stand outside the scene graph, and hold nothing but their place in it. */
  readonly #bones: three.Bone[];
  readonly #base = new three.Bone();

  constructor(
    readonly actor: Actor,
    textures: Textures,
  ) {
    super();
    const { model } = actor;
    this.#pose = emptyPose(model.bones);
    this.#bones = model.bones.map(() => new three.Bone());
    for (const mesh of model.meshes) {
      const drawn = this.#meshOf(
        mesh,
        mesh.surfaces.map(({ material }) => materialOf(material, model, textures)),
      );
      drawn.frustumCulled = false;
      drawn.castShadow = true;
      drawn.receiveShadow = !mesh.skin && actor.look === 'MODEL';
      this.add(drawn);
    }
  }

  #meshOf(mesh: Mesh, materials: three.Material[]): three.Mesh {
    const boneAt = (index: number): three.Bone => this.#bones[index] ?? this.#base;
    const { skin } = mesh;
    if (!skin) {
      const rigid = new three.Mesh(geometryOf(mesh), materials);
      rigid.matrixWorldAutoUpdate = false;
      rigid.matrixWorld = boneAt(mesh.bone).matrixWorld;
      return rigid;
    }
    const skinned = new three.SkinnedMesh(geometryOf(mesh), materials);
    const inverses = skin.bones.map((_, joint) =>
      new three.Matrix4().fromArray(skin.inverseBinds, 16 * joint),
    );
    skinned.bind(new three.Skeleton(skin.bones.map(boneAt), inverses), new three.Matrix4());
    return skinned;
  }

  pose(stage: Stage, timeMs: number): void {
    const posed = poseActor(stage, this.actor, timeMs, this.#pose);
    this.visible = posed !== null;
    if (!posed) return;
    const place = ({ matrixWorld }: three.Bone, matrix: ArrayLike<number>): void => {
      const { elements } = matrixWorld.fromArray(matrix);
      elements[12] -= stage.origin.x;
      elements[13] -= stage.origin.y;
      elements[14] -= stage.origin.z;
    };
    place(this.#base, posed.origin);
    this.#bones.forEach((bone, index) => place(bone, posed.bones[index] ?? posed.origin));
    this.root.setFromMatrixPosition((this.#bones[0] ?? this.#base).matrixWorld);
  }
}

export class Cast extends three.Group implements Part {
  readonly actors: ActorView[];

  constructor({ actors }: Stage) {
    super();
    const textures = new Textures();
    this.actors = actors.map((actor) => new ActorView(actor, textures));
    for (const actor of this.actors) this.add(actor);
  }

  arrange({ stage, timeMs }: Moment): void {
    for (const actor of this.actors) actor.pose(stage, timeMs);
  }
}
