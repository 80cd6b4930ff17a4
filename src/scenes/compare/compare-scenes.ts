import { areUint8ArraysEqual } from 'uint8array-extras';
import { TRACK_NAMES, type CameraKey } from '../../formats/camera/document.js';
import type { IfpAnimation } from '../../formats/ifp/package.js';
import { packedAnimationsOf, withoutName } from '../../formats/ifp/splice.js';
import { isTextFile, roleOf, type SceneFile } from '../scene-file.js';
import { fileOf, type Scene } from '../scene.js';
import { sceneDurationMs } from '../timeline.js';
import { cutChanges, subtitleChanges } from './cut-changes.js';
import { sidesOf, type Difference } from './difference.js';
import { pairBy } from './pairing.js';

function cameraChanges(before: Scene, after: Scene): Difference[] {
  return TRACK_NAMES.flatMap((track) => {
    const values = ({ value, inControl, outControl }: CameraKey): string =>
      JSON.stringify([value, inControl, outControl]);
    const time = (key: CameraKey): string => String(key.seconds);
    const pairing = pairBy(
      before.camera?.keys[track] ?? [],
      after.camera?.keys[track] ?? [],
      (key) => time(key) + values(key),
      values,
      time,
    );
    return sidesOf(
      pairing,
      (key) => key,
      (was, is) => time(was) + values(was) !== time(is) + values(is),
    ).map((sides): Difference => ({ record: 'cameraKey', track, ...sides }));
  });
}

function animationChanges(before: Scene, after: Scene): Difference[] {
  const name = (animation: IfpAnimation): string => animation.name.toLowerCase();
  const shape = ({ keyCount, durationMs }: IfpAnimation): string => `${keyCount} ${durationMs}`;
  const pairing = pairBy(before.ifp?.animations ?? [], after.ifp?.animations ?? [], name, shape);
  const bytes = new Map(
    [before, after].flatMap((scene) => {
      const file = fileOf(scene, 'ifp');
      const packed = file ? packedAnimationsOf(file.bytes, scene.ifp).map(withoutName) : [];
      return packed.map((own, index) => [scene.ifp?.animations[index], own] as const);
    }),
  );
  const hasOtherKeys = (was: IfpAnimation, is: IfpAnimation): boolean =>
    before.ifp?.format === after.ifp?.format &&
    !areUint8ArraysEqual(bytes.get(was) ?? new Uint8Array(), bytes.get(is) ?? new Uint8Array());
  const animations = sidesOf(
    pairing,
    ({ name, durationMs, keyCount }) => ({ name, durationMs, keyCount }),
    (was, is) => name(was) !== name(is) || shape(was) !== shape(is) || hasOtherKeys(was, is),
  ).map((sides): Difference => ({ record: 'animation', ...sides }));
  const [was = '', is = ''] = [before.ifp?.name, after.ifp?.name];
  return was === is ? animations : [{ record: 'animationPackage', before: was, after: is }, ...animations];
}

const CHANGES_BY_ROLE: Partial<Record<string, typeof cutChanges>> = {
  cut: cutChanges,
  dat: cameraChanges,
  ifp: animationChanges,
};

export interface FilePair {
  before?: SceneFile;
  after?: SceneFile;
}

/** The files that differ, matched by what they are to their scenes, whose names may differ. */
export function changedFiles(before: Pick<Scene, 'files'>, after: Pick<Scene, 'files'>): FilePair[] {
  const actor = (file: SceneFile): string =>
    roleOf(file) === 'anm' ? file.slot.replace(/.*_/, '') : roleOf(file);
  const { pairs, removed, added } = pairBy(before.files, after.files, (file) => file.slot, actor);
  return [
    ...pairs.flatMap(([was, is]) =>
      was.bytes === is.bytes || areUint8ArraysEqual(was.bytes, is.bytes) ? [] : [{ before: was, after: is }],
    ),
    ...removed.map((file) => ({ before: file })),
    ...added.map((file) => ({ after: file })),
  ];
}

/** Smaller differences in length come from printing floats. */
const LENGTH_TOLERANCE_MS = 0.0005;

/** What differs between the files of two scenes, record by record. Their names are not compared. */
export function compareScenes(before: Scene, after: Scene): Difference[] {
  const [was, is] = [sceneDurationMs(before), sceneDurationMs(after)];
  const length: Difference[] =
    was !== null && is !== null && Math.abs(is - was) >= LENGTH_TOLERANCE_MS
      ? [{ record: 'length', before: was, after: is }]
      : [];
  const byFile = changedFiles(before, after).flatMap(({ before: old, after: file }): Difference[] => {
    const isOfScript = before.script && after.script && roleOf(file ?? (old as SceneFile)) === 'lines';
    const lines = isOfScript ? subtitleChanges(before, after) : [];
    if (lines.length > 0) return lines;
    if (!old) return file ? [{ record: 'file', before: null, after: file.name }] : [];
    if (!file) return [{ record: 'file', before: old.name, after: null }];
    const changes = CHANGES_BY_ROLE[roleOf(file)]?.(before, after) ?? [];
    if (changes.length > 0) return changes;
    return [{ record: isTextFile(file) ? 'spelling' : 'file', before: old.name, after: file.name }];
  });
  return [...length, ...byFile];
}
