import * as three from 'three';
import { unhiddenIndices } from '../../src/stage/set/occlusion.js';
import type { BatchView, Run } from './batch-view.js';

/** Finding a triangle hidden costs about as much as drawing this many pixels of its surface's box. */
const LEAST_PIXELS = 200;

function drawsInSoftware(gl: three.WebGLRenderer): boolean {
  const context = gl.getContext();
  const name = context.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER;
  return /swiftshader|llvmpipe|basic render/i.test(String(context.getParameter(name)));
}

/** For the runs whose triangles are large in the picture, the indices of those that nothing hides. */
function unhiddenOf(
  runs: Run[],
  gl: three.WebGLRenderer,
  matrix: three.Matrix4,
  camera: three.Camera,
): Map<Run, number[]> {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl.getContext();
  const focus = (camera.projectionMatrix.elements[5] * height) / 2;
  const middle = new three.Vector4();
  const large = runs.filter(({ box: { min, max }, indices }) => {
    const away = middle.set(min.x + max.x, min.y + max.y, min.z + max.z, 2).applyMatrix4(matrix).w / 2;
    return ((focus * min.distanceTo(max)) / away) ** 2 > (LEAST_PIXELS * indices.length) / 3;
  });
  const lists = unhiddenIndices(large, { width, height, matrix: matrix.elements });
  return new Map(large.map((run, at) => [run, lists[at] ?? []]));
}

/** Once in each frame, before the first of a set's batches is drawn, leaves them only what the camera sees. */
export function cullBeforeDrawing(views: readonly BatchView[]): void {
  let [frame, isSoftware]: [number?, boolean?] = [];
  for (const view of views)
    view.onBeforeRender = (gl, _scene, camera) => {
      if (frame === gl.info.render.frame) return;
      frame = gl.info.render.frame;
      isSoftware ??= drawsInSoftware(gl);
      const matrix = camera.projectionMatrix
        .clone()
        .multiply(camera.matrixWorldInverse)
        .multiply(view.matrixWorld);
      const frustum = new three.Frustum().setFromProjectionMatrix(matrix);
      const seen = new Map(views.map((own) => [own, own.runsIn(frustum)]));
      // A graphics card skips a hidden pixel faster than we could. Software textures it, and only then tests its depth.
      const unhidden = isSoftware ? unhiddenOf([...seen.values()].flat(), gl, matrix, camera) : undefined;
      for (const [own, runs] of seen) own.draw(runs.map((run) => unhidden?.get(run) ?? run.indices));
    };
}
