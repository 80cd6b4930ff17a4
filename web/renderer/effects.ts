import * as three from 'three';
import type { Texture } from '../../src/animation/model/model.js';
import type { Emitter } from '../../src/formats/map/effects.js';
import { particlesOf, type StageEffect, type StageEffects } from '../../src/stage/set/effects.js';
import { MOST_PARTICLES } from '../../src/stage/set/particles.js';
import type { Moment, Part } from './part.js';
import { sampled } from './textures.js';

const VERTEX = `
  uniform vec3 brightness;
  attribute vec3 centre;
  attribute vec2 size;
  attribute vec4 tint;
  varying vec2 texel;
  varying vec4 shade;
  void main() {
    texel = vec2(uv.x, 1.0 - uv.y);
    shade = tint * vec4(brightness, 1.0);
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(centre, 1.0) + vec4(position.xy * size, 0.0, 0.0));
  }`;
const FRAGMENT = `
  uniform sampler2D picture;
  varying vec2 texel;
  varying vec4 shade;
  void main() {
    gl_FragColor = shade * texture(picture, texel);
  }`;
/** As the second of an emitter's blend numbers, it adds the particle to what is behind. */
const ONE = 1;

const perParticle = (width: number): three.InstancedBufferAttribute =>
  new three.InstancedBufferAttribute(new Float32Array(width * MOST_PARTICLES), width);

class EmitterView extends three.Mesh<three.InstancedBufferGeometry, three.ShaderMaterial> {
  readonly #values = { centre: perParticle(3), size: perParticle(2), tint: perParticle(4) };
  readonly #brightness = new three.Vector3();

  constructor(
    readonly row: StageEffect,
    readonly emitter: Emitter,
    texture: Texture,
  ) {
    super(new three.InstancedBufferGeometry());
    const { index, attributes } = new three.PlaneGeometry();
    Object.assign(this.geometry.setIndex(index).attributes, attributes, this.#values);
    const picture = sampled(new three.DataTexture(texture.rgba, texture.width, texture.height), texture);
    this.material = new three.ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { picture: { value: picture }, brightness: { value: this.#brightness } },
      blending: emitter.blend[1] === ONE ? three.AdditiveBlending : three.NormalBlending,
      transparent: true,
      depthWrite: false,
    });
    this.material.addEventListener('dispose', () => picture.dispose());
    this.frustumCulled = false;
    this.renderOrder = 1;
  }

  arrange({ stage, timeMs, look }: Moment): void {
    const particles = particlesOf(stage, this.row, this.emitter, timeMs);
    const { centre, size, tint } = this.#values;
    const { x, y, z } = stage.origin;
    particles.forEach(({ position, colour, ...own }, at) => {
      centre.setXYZ(at, position[0] - x, position[1] - y, position[2] - z);
      size.setXY(at, ...own.size);
      tint.setXYZW(at, ...colour);
    });
    centre.needsUpdate = size.needsUpdate = tint.needsUpdate = true;
    this.geometry.instanceCount = particles.length;
    this.#brightness.fromArray(look?.light.filter ?? [1, 1, 1]);
  }
}

/** The particles of a scene's `peffect` rows. */
export class Effects extends three.Group implements Part {
  readonly #views: EmitterView[];

  constructor({ rows, textures }: StageEffects) {
    super();
    this.#views = rows.flatMap((row) =>
      row.effect.emitters.flatMap((emitter) => {
        const texture = textures.get(emitter.texture);
        return texture ? [new EmitterView(row, emitter, texture)] : [];
      }),
    );
    for (const view of this.#views) this.add(view);
  }

  arrange(moment: Moment): void {
    for (const view of this.#views) view.arrange(moment);
  }
}
