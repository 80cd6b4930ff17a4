import type { Section } from '../formats/gta4-cut/document.js';
import { GTA4 } from '../formats/gta4-cut/records.js';
import { lastOf } from '../formats/records/scope.js';
import { type CheckContext, gta4Parts, type WadSummary } from './rules/rule.js';
import type { Scene } from './scene.js';

export interface PlayedWad {
  section: Section;
  fileName: string;
  clips: WadSummary;
  camera: WadSummary[number] | undefined;
}

/** The sections whose `.wad` is at hand. */
export function playedWads(scene: Scene, { clipsOf }: CheckContext): PlayedWad[] {
  return gta4Parts(scene)
    .flatMap(({ sections }) => sections)
    .flatMap((section) => {
      const anim = lastOf(section, GTA4.anim)?.name;
      const clips = anim === undefined ? undefined : clipsOf?.(anim);
      const cameraName = lastOf(section, GTA4.camera)?.name.toLowerCase();
      const camera = clips?.find(({ name, isCamera }) => isCamera && name === cameraName);
      return clips ? [{ section, fileName: `${anim}.wad`, clips, camera }] : [];
    });
}
