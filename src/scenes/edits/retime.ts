import { InputError, locatingErrors } from '../../core/input-error.js';
import { retimeAnm } from '../../formats/anm/retime.js';
import { mapTracks } from '../../formats/camera/document.js';
import { rewriteCamera } from '../../formats/camera/write.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { retimeIfp } from '../../formats/ifp/edit.js';
import { updateRow } from '../../formats/records/row-patches.js';
import { retimeTrack } from '../camera/retime-track.js';
import { trackEndMs } from '../camera/timing.js';
import { rowsOfKind } from '../records.js';
import { roleOf } from '../scene-file.js';
import { patchCut, withBytes, withFile, type Scene } from '../scene.js';
import { retimeScriptLines } from '../script-lines/edits.js';

function retimeCut(scene: Scene, factor: number): Scene {
  const file = scene.cut?.file;
  if (!file) return scene;
  const rows = [...rowsOfKind(scene, CLASSIC.text), ...rowsOfKind(scene, CLASSIC.peffect)];
  const patches = rows.flatMap((row) => {
    const { startMs, durationMs } = row.values;
    return updateRow(file, row.kind, row, {
      startMs: Math.round(startMs * factor),
      // An effect of -1 has no end.
      durationMs: durationMs <= 0 ? durationMs : Math.max(1, Math.round(durationMs * factor)),
    });
  });
  return patchCut(scene, patches);
}

function retimeCamera(scene: Scene, factor: number): Scene {
  if (!scene.camera) return scene;
  const { keys, dialect } = scene.camera;
  const position = retimeTrack(keys.position, factor, dialect);
  // Tracks that end in the same millisecond may not once scaled, and none may end before the position.
  const tracks = mapTracks((track) => {
    const lastsScene = (trackEndMs(keys[track]) ?? 0) >= (trackEndMs(keys.position) ?? 0);
    return retimeTrack(keys[track], factor, dialect, lastsScene ? position.at(-1)?.seconds : 0);
  });
  return withBytes(scene, 'dat', rewriteCamera(scene.camera, tracks));
}

function refuseUnwritable(scene: Scene): void {
  const sealed =
    scene.format === 'gta4'
      ? 'its .wad files'
      : scene.files.find((file) => ['cam', 'anim'].includes(roleOf(file)))?.name;
  if (!sealed) return;
  const message = `This scene cannot be retimed. The animations in ${sealed} cannot be rewritten, so they would fall out of step.`;
  throw new InputError('CANNOT_RETIME', message);
}

/** Scales subtitles, effects, camera and animations together: 2 makes the scene twice as long. */
export function retime(scene: Scene, { factor }: { factor: number }): Scene {
  refuseUnwritable(scene);
  if (!(factor > 0))
    throw new InputError('INVALID_VALUE', 'The factor must be above 0.', { field: ['factor'] });
  if (factor === 1) return scene;

  return scene.files.reduce(
    (edited, file) => {
      const rewrite = { ifp: retimeIfp, anm: retimeAnm }[roleOf(file)];
      if (!rewrite) return edited;
      return withFile(edited, {
        ...file,
        bytes: locatingErrors({ file: file.name }, () => rewrite(file.bytes, factor)),
      });
    },
    retimeCamera(retimeCut(retimeScriptLines(scene, factor), factor), factor),
  );
}
