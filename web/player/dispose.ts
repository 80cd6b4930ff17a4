import { Line, Mesh, SkinnedMesh, type Material, type MeshBasicMaterial, type Object3D } from 'three';

/** Frees what the GPU holds for everything under `parent`, and empties it. */
export function disposeChildren(parent: Object3D): void {
  parent.traverse((object) => {
    if (!(object instanceof Mesh || object instanceof Line)) return;
    object.geometry.dispose();
    for (const material of [object.material].flat() as Material[]) {
      (material as MeshBasicMaterial).map?.dispose();
      material.dispose();
    }
    if (object instanceof SkinnedMesh) object.skeleton.dispose();
  });
  parent.clear();
}
