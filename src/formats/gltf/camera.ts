import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { shortened } from '../../core/wording.js';
import { quote } from '../x/names.js';
import { damagedGltf } from './container.js';
import { GltfDocument, type GltfJson } from './document.js';

const MAX_PARENTS = 32;

export interface GltfCurve {
  interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
  times: Float32Array;
  /** A spline has three for each key: the tangent in, the value and the tangent out. */
  values: Float32Array;
}

export interface GltfProperty {
  /** Where there is no curve. */
  value: number[];
  curve?: GltfCurve;
}

export interface GltfNode {
  /** Stands in for the other three. */
  matrix?: number[];
  translation: GltfProperty;
  rotation: GltfProperty;
  scale: GltfProperty;
}

/** A camera and all that moves it, in glTF's own space. */
export interface GltfCamera {
  name: string;
  /** From the root down to the camera. */
  nodes: GltfNode[];
  /** Vertical, in radians. */
  yfov: GltfProperty;
  aspectRatio?: number;
  /** The first moment of any animation in the file, or 0 if it has none. */
  firstSeconds: number;
  /** False for a Blender before 4.2. */
  canHoldZoom: boolean;
}

function chooseCamera(
  { nodes, cameras }: GltfJson,
  wanted: string | undefined,
): { node: number; camera: number; name: string } {
  const all = nodes.flatMap(({ camera, name }, node) =>
    camera === undefined ? [] : [{ node, camera, name: name ?? cameras[camera]?.name ?? `Camera ${node}` }],
  );
  if (all.length === 0)
    throw new InputError(
      'NO_CAMERA',
      'It has no camera. When you export from Blender, tick Include > Cameras, which is off at first.',
    );
  const exact = all.filter(({ name }) => name === wanted);
  const matches =
    exact.length > 0
      ? exact
      : all.filter(({ name }) => wanted === undefined || name.toLowerCase() === wanted.toLowerCase());
  if (matches[0] && matches.length === 1) return matches[0];
  const names = shortened(
    all.map(({ name }) => quote(name)),
    20,
  ).join(', ');
  if (matches.length === 0)
    throw new InputError('NO_CAMERA', `It has no camera ${quote(wanted ?? null)}, only ${names}.`, {
      field: ['camera'],
    });
  const advice =
    'Blender does not export a switch by markers: animate one camera, and make it jump at each cut. Or name one, with --camera.';
  throw new InputError('SEVERAL_CAMERAS', `It has ${all.length} cameras: ${names}. ${advice}`, {
    field: ['camera'],
  });
}

function ancestry({ nodes }: GltfJson, node: number): number[] {
  const parents = new Map(
    nodes.flatMap(({ children }, parent) => children.map((child) => [child, parent] as const)),
  );
  const chain = [node];
  for (let parent = parents.get(node); parent !== undefined; parent = parents.get(parent))
    if (chain.unshift(parent) > MAX_PARENTS + 1)
      throw damagedGltf(`the camera has more than ${MAX_PARENTS} parents, or is its own`);
  return chain;
}

/** All animations play together, since Blender writes one for each object and another for the zoom. */
function propertyAt(document: GltfDocument, pointer: string, value: number[]): GltfProperty {
  const drivers = document.json.animations.flatMap(({ name, channels, samplers }) =>
    channels
      .filter(
        ({ target }) =>
          pointer ===
          (target.extensions?.KHR_animation_pointer?.pointer ?? `/nodes/${target.node}/${target.path}`),
      )
      .map(({ sampler }) => ({ name, sampler: samplers[sampler] })),
  );
  const [driver, rival] = drivers;
  if (!driver) return { value };
  if (rival) {
    const names = `${quote(driver.name ?? null)} and ${quote(rival.name ?? null)}`;
    throw new InputError(
      'SEVERAL_ACTIONS',
      `The animations ${names} both move the camera. When you export from Blender, choose Animation > Mode > Scene.`,
    );
  }
  if (!driver.sampler) throw damagedGltf(`${pointer} has no sampler`);
  const { input, output, interpolation } = driver.sampler;
  const perKey = interpolation === 'CUBICSPLINE' ? 3 : 1;
  const times = document.numbers(input, 1, LIMITS.cameraFrames);
  const values = document.numbers(output, value.length, LIMITS.cameraFrames * perKey);
  if (
    values.length !== times.length * value.length * perKey ||
    times.some((time, key) => time < (times[key - 1] ?? time))
  )
    throw damagedGltf(`the times of ${pointer} are out of order, or not as many as its values`);
  return { value, curve: { interpolation, times, values } };
}

/** `name` is needed where the file has several cameras. */
export function readGltfCamera(bytes: Uint8Array, name?: string): GltfCamera {
  const document = new GltfDocument(bytes);
  const { json } = document;
  const chosen = chooseCamera(json, name);
  const lens = json.cameras[chosen.camera]?.perspective;
  if (!lens)
    throw new InputError(
      'NO_CAMERA',
      `The camera ${quote(chosen.name)} has no perspective. In Blender, set its Lens > Type to Perspective.`,
    );
  const nodes = ancestry(json, chosen.node).map((index): GltfNode => {
    const {
      matrix,
      translation = [0, 0, 0],
      rotation = [0, 0, 0, 1],
      scale = [1, 1, 1],
    } = json.nodes[index] ?? {};
    return {
      matrix,
      translation: propertyAt(document, `/nodes/${index}/translation`, translation),
      rotation: propertyAt(document, `/nodes/${index}/rotation`, rotation),
      scale: propertyAt(document, `/nodes/${index}/scale`, scale),
    };
  });
  const [, major, minor] = /Blender I\/O v(\d+)\.(\d+)/.exec(json.asset.generator ?? '')?.map(Number) ?? [];
  const yfov = propertyAt(document, `/cameras/${chosen.camera}/perspective/yfov`, [lens.yfov]);
  const own = [yfov, ...nodes.flatMap(({ translation, rotation, scale }) => [translation, rotation, scale])];
  const starts = [
    ...own.flatMap(({ curve }) => curve?.times[0] ?? []),
    ...json.animations.flatMap(({ samplers }) =>
      samplers.flatMap(({ input }) => json.accessors[input]?.min?.[0] ?? []),
    ),
  ];
  return {
    name: chosen.name,
    nodes,
    yfov,
    aspectRatio: lens.aspectRatio,
    firstSeconds: starts.reduce((first, start) => Math.min(first, start), starts[0] ?? 0),
    canHoldZoom: major === undefined || major * 100 + (minor ?? 0) >= 402,
  };
}
