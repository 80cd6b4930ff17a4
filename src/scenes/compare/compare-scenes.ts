import { TRACK_NAMES, type CameraKey } from '../../formats/camera/document.js';
import { count } from '../../core/wording.js';
import type { IfpAnimation } from '../../formats/ifp/package.js';
import { isTextFile, roleOf, type SceneFile } from '../scene-file.js';
import type { Scene } from '../scene.js';
import { sceneDurationMs } from '../timeline.js';
import { cutChanges } from './cut-changes.js';
import { pairBy, signed } from './pairing.js';

function cameraChanges(before: Scene, after: Scene): string[] {
  return TRACK_NAMES.flatMap((track) => {
    const values = ({ value, inControl, outControl }: CameraKey): string =>
      JSON.stringify([value, inControl, outControl]);
    const time = (key: CameraKey): string => String(key.seconds);
    const { pairs, removed, added } = pairBy(
      before.camera?.keys[track] ?? [],
      after.camera?.keys[track] ?? [],
      (key) => time(key) + values(key),
      values,
      time,
    );
    const counts = {
      retimed: pairs.filter(([was, is]) => time(was) !== time(is)).length,
      changed: pairs.filter(([was, is]) => values(was) !== values(is)).length,
      removed: removed.length,
      added: added.length,
    };
    return Object.entries(counts).flatMap(([verb, keys]) =>
      keys > 0 ? [`camera: ${count(keys, `${track} key`)} ${verb}`] : [],
    );
  });
}

function animationChanges(before: Scene, after: Scene): string[] {
  const name = (animation: IfpAnimation): string => animation.name.toLowerCase();
  const shape = ({ keyCount, durationMs }: IfpAnimation): string => `${keyCount} ${durationMs}`;
  const { pairs, removed, added } = pairBy(
    before.ifp?.animations ?? [],
    after.ifp?.animations ?? [],
    name,
    shape,
  );
  return [
    ...(before.ifp?.name === after.ifp?.name ? [] : [`animation package renamed to ${after.ifp?.name}`]),
    ...pairs.flatMap(([was, is]) => {
      if (name(was) !== name(is)) return [`animation ${was.name} renamed to ${is.name}`];
      if (was.durationMs !== is.durationMs)
        return [`animation ${is.name}: length ${signed(is.durationMs - was.durationMs)} ms`];
      return was.keyCount === is.keyCount
        ? []
        : [`animation ${is.name}: ${signed(is.keyCount - was.keyCount)} keys`];
    }),
    ...removed.map((animation) => `animation ${animation.name} removed`),
    ...added.map((animation) => `animation ${animation.name} added`),
  ];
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
      Buffer.compare(was.bytes, is.bytes) === 0 ? [] : [{ before: was, after: is }],
    ),
    ...removed.map((file) => ({ before: file })),
    ...added.map((file) => ({ after: file })),
  ];
}

/** What differs between two scenes, in a modder's terms: "subtitle INT1A17 moved +200 ms". */
export function compareScenes(before: Scene, after: Scene): string[] {
  const [was, is] = [sceneDurationMs(before), sceneDurationMs(after)];
  const length =
    was !== null && is !== null && signed(is - was) !== '0' ? [`length ${signed(is - was)} ms`] : [];
  const byFile = changedFiles(before, after).flatMap(({ before: old, after: file }) => {
    if (!file || !old) return [file ? `${file.name} added` : `${old?.name} removed`];
    const changes = CHANGES_BY_ROLE[roleOf(file)]?.(before, after) ?? [];
    if (changes.length > 0) return changes;
    return [
      isTextFile(file)
        ? `${file.name} differs only in spelling, order or lines that are not read`
        : `${file.name} changed`,
    ];
  });
  return [...length, ...byFile];
}
