import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { safeFileName } from '../../disk/output.js';
import { SCENE_KIND } from '../contents/assets.js';
import { type Collection, requireCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { filesByScene, layersOf, overlayOf } from '../contents/overlay.js';
import { noSound, soundsOf } from '../contents/sound/tracks.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import type { Db } from '../db/store.js';
import type { ExportedFile, ExportFormat } from './format.js';

function scenesNamedBy(db: Db, id: string): { collection: Collection; names: string[]; isWhole: boolean } {
  if (parseId(id).name !== '') {
    const { asset, collection, seenFrom } = requireStoredScene(db, id, { evenInherited: true });
    return { collection: seenFrom ?? collection, names: [asset.name], isWhole: false };
  }
  const collection = requireCollection(db, parseId(id).collection);
  const names = [...filesByScene(overlayOf(db, layersOf(collection), SCENE_KIND)).keys()];
  return { collection, names: names.sort(), isWhole: true };
}

/** The track of each scene, as it is encoded, under the scene's name. */
export const soundFormat: ExportFormat = {
  export(db, ids) {
    const outputs = new Map<string, ExportedFile & { version: string }>();
    const diagnostics: Diagnostic[] = [];
    for (const id of ids) {
      const { collection, names, isWhole } = scenesNamedBy(db, id);
      const soundOf = soundsOf(db, collection);
      const sounds = names.map((name) => ({ name, ...soundOf(name) }));
      if (sounds.every(({ track }) => !track))
        throw noSound(
          id,
          sounds.find(({ problem }) => problem) ??
            (isWhole ? { problem: 'None of its scenes has a track.' } : {}),
        );
      for (const { name, track, problem } of sounds) {
        if (problem)
          diagnostics.push({ severity: 'WARNING', code: 'BAD_SOUND', message: problem, file: name });
        if (!track) continue;
        const [path, { size, version, load }] = [safeFileName(`${name}.${track.format}`), track];
        if ((outputs.get(path)?.version ?? version) !== version)
          throw new InputError(
            'NAME_TAKEN',
            `Two tracks would both be written as "${path}". Export them to separate folders.`,
          );
        outputs.set(path, { path, size, version, chunks: () => [load()] });
      }
    }
    return { outputs: [...outputs.values()], diagnostics };
  },
};
