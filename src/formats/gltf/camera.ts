import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { quote } from '../x/names.js';
import type { GltfFile, GltfLens, GltfNode } from './file.js';

/** A camera and all that moves it, in glTF's own space. */
export interface GltfCamera extends GltfLens {
  node: GltfNode;
}

function chooseCamera({ nodes }: GltfFile, wanted: string | undefined): GltfNode {
  const all = nodes.filter(({ lens }) => lens !== undefined);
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
    'Blender does not export markers that switch cameras, so animate one camera, and make it jump at each cut.';
  throw new InputError('SEVERAL_CAMERAS', `It has ${all.length} cameras: ${names}. ${advice}`, {
    field: ['camera'],
  });
}

/** `name` is needed where the file has several cameras. */
export function cameraIn(file: GltfFile, name?: string): GltfCamera {
  const node = chooseCamera(file, name);
  if (node.lens) return { ...node.lens, node };
  throw new InputError(
    'NO_CAMERA',
    `The camera ${quote(node.name)} has no perspective. In Blender, set its Lens > Type to Perspective.`,
  );
}
