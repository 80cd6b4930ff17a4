// Writes a camera as a .gltf that holds its own data. It shares no code with src/.
import { Matrix4, Quaternion, Vector3 } from 'three';

const yUp = ([x, y, z]) => new Vector3(x, z, -y);

/** Each channel is { node, path } or { pointer }, with times, values and perhaps an interpolation. */
export function gltfOf(nodes, channels = [], more = {}) {
  const lists = channels.flatMap(({ times, values }) => [times, values.flat()]);
  const types = channels.flatMap(({ values }) => [
    'SCALAR',
    values[0].length ? `VEC${values[0].length}` : 'SCALAR',
  ]);
  const counts = channels.flatMap(({ times, values }) => [times.length, values.length]);
  const json = {
    asset: { version: '2.0' },
    nodes,
    cameras: [{ type: 'perspective', perspective: { yfov: 0.5, aspectRatio: 16 / 9, znear: 0.1 } }],
    buffers: lists.map((list) => ({
      byteLength: 4 * list.length,
      uri: `data:application/octet-stream;base64,${Buffer.from(Float32Array.from(list).buffer).toString('base64')}`,
    })),
    bufferViews: lists.map((list, buffer) => ({ buffer, byteLength: 4 * list.length })),
    accessors: types.map((type, bufferView) => ({
      bufferView,
      componentType: 5126,
      type,
      count: counts[bufferView],
    })),
    animations: channels.map(({ node, path, pointer, interpolation }, index) => ({
      samplers: [{ input: 2 * index, output: 2 * index + 1, interpolation }],
      channels: [
        {
          sampler: 0,
          target: pointer
            ? { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } }
            : { node, path },
        },
      ],
    })),
    ...more,
  };
  return Buffer.from(JSON.stringify(json));
}

/** Samples `viewAt(seconds)`, which gives a position and a target in the games' axes. */
export function filmed(viewAt, seconds, fps = 30) {
  const times = Array.from({ length: seconds * fps + 1 }, (_, frame) => frame / fps);
  const views = times.map(viewAt);
  const rotationOf = ({ position, target }) =>
    new Quaternion()
      .setFromRotationMatrix(new Matrix4().lookAt(yUp(position), yUp(target), new Vector3(0, 1, 0)))
      .toArray();
  return gltfOf(
    [{ name: 'Camera', camera: 0 }],
    [
      { node: 0, path: 'translation', times, values: views.map(({ position }) => yUp(position).toArray()) },
      { node: 0, path: 'rotation', times, values: views.map(rotationOf) },
    ],
  );
}
