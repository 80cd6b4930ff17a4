import { textX } from './x-model.js';

const moved = (x, y, z) => `1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,${x}.0,${y}.0,${z}.0,1.0;;`;

/**
 * A square at z = 1 that faces -z. Its lower edge follows Hip, and its upper edge Arm, which stands at (0, 1, 1).
 * Over ticks 0 to 10 Arm makes a quarter turn about X, which takes its +Y to +Z.
 */
export const flagX = (texture = 'flag.bmp') =>
  textX(`
Material Cloth { 1.0;0.5;0.0;1.0;; 1.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; TextureFilename { "${texture}"; } }
Frame Hip {
  Frame Arm { FrameTransformMatrix { ${moved(0, 1, 1)} } }
  Mesh Flag {
    4; 0.0;0.0;1.0;, 0.0;2.0;1.0;, 2.0;2.0;1.0;, 2.0;0.0;1.0;;
    1; 4;0,1,2,3;;
    MeshNormals { 1; 0.0;0.0;-1.0;; 1; 4;0,0,0,0;; }
    MeshTextureCoords { 4; 0.0;1.0;, 0.0;0.0;, 1.0;0.0;, 1.0;1.0;; }
    MeshMaterialList { 1; 1; 0;; { Cloth } }
    SkinWeights { "Hip"; 2; 0,3; 1.0,1.0; ${moved(0, 0, 0)} }
    SkinWeights { "Arm"; 2; 1,2; 1.0,1.0; ${moved(0, -1, -1)} }
  }
}
AnimationSet Wave {
  Animation { { Arm } AnimationKey { 0; 3; 0;4;1.0,0.0,0.0,0.0;;, 5;4;0.923880,-0.382683,0.0,0.0;;, 10;4;0.707107,-0.707107,0.0,0.0;;; } }
}
`);
