import { posix } from 'node:path';
import type { ClipReport } from '../../animation/split-options.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { outputOf, safeFileName } from '../../disk/output.js';
import type { XGlbOptions } from '../../kinds/x-glb.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { loadFiles } from '../contents/assets.js';
import { companionsOf, type Companion } from '../contents/companions.js';
import { markOfVersion } from '../contents/earlier-scenes.js';
import { parseId } from '../contents/ids.js';
import { requireXFile } from '../contents/look-ups/animations.js';
import { loadStage, requireScenery } from '../contents/stage/load-stage.js';
import { requireStoredScene, sceneAt } from '../contents/stored-scene.js';
import type { Db } from '../db/store.js';
import type { ExportFormat, ExportOptions } from './format.js';

export interface Glb {
  /** Safe as a file's name. */
  name: string;
  bytes: Uint8Array;
  steps: string[];
  clips: ClipReport[];
  warnings: Diagnostic[];
}

// The writers are loaded when they are needed, as every other export can do without them.

export async function sceneGlb(
  db: Db,
  id: string,
  { fps, withSet }: Pick<ExportOptions, 'fps' | 'withSet'> = {},
): Promise<Glb> {
  const { sceneToGlb } = await import('../../render/gltf/scene.js');
  const stage = await loadStage(db, id);
  const mark = markOfVersion(sceneAt(db, requireStoredScene(db, id, { evenInherited: true })));
  const scenery = withSet ? requireScenery(db, id) : undefined;
  const { bytes, steps, diagnostics } = sceneToGlb(stage, fps, scenery, mark);
  return { name: safeFileName(`${stage.name}.glb`), bytes, steps, clips: [], warnings: diagnostics };
}

/** `textures` come before those that were imported with the model. */
export async function xFileGlb(
  db: Db,
  id: string,
  { textures = [], ...options }: Pick<XGlbOptions, 'fps' | 'split'> & { textures?: readonly Companion[] },
): Promise<Glb> {
  const [{ convertX }, { byFileName }] = await Promise.all([
    import('../../kinds/x-glb.js'),
    import('../../formats/image/web-image.js'),
  ]);
  const asset = requireXFile(db, id, 'id');
  const [file] = loadFiles(db, asset) as [SceneFile];
  const [given, kept] = [byFileName(textures), byFileName(await companionsOf(db, asset.id))];
  const name = posix.basename(file.name).replace(/\.x$/i, '');
  const { bytes, clips, diagnostics } = convertX(file.bytes, {
    ...options,
    name,
    textureFile: (texture) => given(texture) ?? kept(texture),
  });
  return { name: safeFileName(`${name}.glb`), bytes, steps: [], clips, warnings: diagnostics };
}

/** A file for each scene or .x file. */
export const glbFormat: ExportFormat = {
  async export(db, ids, { fps, withSet }) {
    const made = new Map<string, Glb>();
    for (const id of new Set(ids)) {
      const { name } = parseId(id);
      if (name === '')
        throw new InputError(
          'INVALID_VALUE',
          `A .glb holds one scene or .x file. Name one, such as "${id}/NAME", and not the whole game or mod.`,
        );
      const glb = name.endsWith('.x')
        ? await xFileGlb(db, id, { fps })
        : await sceneGlb(db, id, { fps, withSet });
      if (made.has(glb.name.toLowerCase()))
        throw new InputError(
          'NAME_TAKEN',
          `Two files would both be written as "${glb.name}". Export them to separate folders.`,
        );
      made.set(glb.name.toLowerCase(), glb);
    }
    const glbs = [...made.values()];
    return {
      outputs: glbs.map(({ name, bytes }) => outputOf(name, bytes)),
      diagnostics: glbs.flatMap(({ name, warnings }) =>
        warnings.map((warning) => ({ ...warning, file: name, line: undefined })),
      ),
      notes: glbs.flatMap(({ name, steps }) =>
        steps.length > 0
          ? [`To open ${name} in Blender:`, ...steps.map((step, index) => `  ${index + 1}. ${step}`)]
          : [],
      ),
    };
  },
};
