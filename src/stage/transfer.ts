import { pack, unpack } from '../formats/binary/pack.js';
import type { CameraSource, Stage } from './stage.js';
import { cameraFrom } from './view.js';

type PackedStage = Omit<Stage, 'camera'> & { camera: CameraSource | null };

/** A whole stage, as it goes from the server to a player. */
export function packStage(stage: Stage): Uint8Array {
  return pack({ ...stage, camera: stage.camera.source } satisfies PackedStage);
}

export function unpackStage(bytes: Uint8Array): Stage {
  const packed = unpack(bytes) as PackedStage;
  return { ...packed, camera: cameraFrom(packed.camera) };
}
