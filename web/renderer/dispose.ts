import { Line, Mesh, SkinnedMesh, type Material, type MeshBasicMaterial, type Object3D } from 'three';

/** Takes `root` out of the picture, and frees what the GPU holds for it and for everything under it. */
export function dispose(root: Object3D): void {
  root.traverse((object) => {
    if (!(object instanceof Mesh || object instanceof Line)) return;
    object.geometry.dispose();
    for (const material of [object.material].flat() as Material[]) {
      (material as MeshBasicMaterial).map?.dispose();
      material.dispose();
    }
    if (object instanceof SkinnedMesh) object.skeleton.dispose();
  });
  root.removeFromParent();
}
