import * as three from 'three';
import type { Light } from '../../src/formats/map/timecyc.js';
import type { Batch, Blending, Layers } from '../../src/stage/set/batches.js';
import { nightAt } from '../../src/stage/set/light.js';
import { sampled } from './textures.js';

// The games multiply colours as they are stored, so these shaders neither decode nor encode sRGB.
const VERTEX = `
  uniform vec3 ambient, brightness;
  uniform vec2 fogRange;
  uniform float nightShare;
  attribute vec4 texel, day, night, tint;
  varying vec4 shade, place;
  void main() {
    vec4 baked = mix(day, night, nightShare);
    shade = tint * vec4(brightness * min(baked.rgb + ambient * texel.w, 1.0), baked.a);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    place = vec4(texel.xyz, (gl_Position.w - fogRange.x) / (fogRange.y - fogRange.x));
  }`;
const FRAGMENT = `
  uniform highp sampler2DArray layers;
  uniform vec3 haze;
  varying vec4 shade, place;
  void main() {
    vec4 colour = shade * texture(layers, place.xyz);
    #ifdef LEAST_ALPHA
      if (colour.a < LEAST_ALPHA) discard;
    #endif
    gl_FragColor = vec4(mix(colour.rgb, haze, clamp(place.w, 0.0, 1.0)), colour.a);
    #ifdef OPAQUE
      gl_FragColor.a = 1.0;
    #endif
  }`;

const STATES: Record<Blending, three.ShaderMaterialParameters> = {
  OPAQUE: {},
  CUT_OUT: { defines: { LEAST_ALPHA: 0.45 } },
  BLENDED: { defines: { LEAST_ALPHA: 0.02 }, transparent: true },
  OVERLAY: { transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1 },
};

function arrayOf(layers: Layers): three.DataArrayTexture {
  const [first] = layers as [Layers[number]];
  const pixels = new Uint8Array(first.rgba.length * layers.length);
  layers.forEach(({ rgba }, layer) => pixels.set(rgba, layer * rgba.length));
  return sampled(new three.DataArrayTexture(pixels, first.width, first.height, layers.length), first);
}

/** The materials of one set, which share their light and their textures. */
export class MapMaterials {
  readonly #arrays = new Map<Layers, three.DataArrayTexture>();
  readonly #light = {
    ambient: { value: new three.Vector3() },
    brightness: { value: new three.Vector3() },
    haze: { value: new three.Vector3() },
    fogRange: { value: new three.Vector2() },
    nightShare: { value: 0 },
  };

  of({ blending, layers, isTwoSided }: Batch): three.ShaderMaterial {
    const array = this.#arrays.get(layers) ?? arrayOf(layers);
    this.#arrays.set(layers, array);
    const material = new three.ShaderMaterial({
      ...STATES[blending],
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { ...this.#light, layers: { value: array } },
      side: isTwoSided ? three.DoubleSide : three.FrontSide,
    });
    material.addEventListener('dispose', () => array.dispose());
    return material;
  }

  shine({ ambient, filter, skyBottom, fogStart, farClip }: Light, hour: number): void {
    const own = this.#light;
    own.ambient.value.fromArray(ambient).divideScalar(255);
    own.brightness.value.fromArray(filter);
    own.haze.value.fromArray(skyBottom).divideScalar(255).multiply(own.brightness.value);
    own.fogRange.value.set(fogStart, Math.max(farClip, fogStart + 1));
    own.nightShare.value = nightAt(hour);
  }
}
