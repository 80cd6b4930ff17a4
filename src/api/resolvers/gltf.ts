import { sceneGlb, xFileGlb } from '../../catalog/actions/export.js';
import { importCamera } from '../../catalog/actions/import-camera.js';
import type { Glb } from '../../catalog/export/glb.js';
import { locatingErrors } from '../../core/input-error.js';
import type { ClassicSceneResolvers, Gta4SceneResolvers, Resolvers } from '../../generated/graphql.js';
import { given } from '../../scenes/edits/target.js';
import type { CameraFit } from '../../stage/fit/fit-camera.js';
import type { Context } from '../context.js';
import { contentOf, fileFrom } from '../file-contents.js';
import type { File } from '../sources.js';
import { uploadOf, uploadsOf } from './collection-mutations.js';
import { scenePayload } from './scene-mutations.js';

/** What is written counts against the request, as a file that it reads does. */
async function exportOf(
  context: Context,
  { name, bytes, ...rest }: Glb,
): Promise<Omit<Glb, 'name' | 'bytes'> & { file: File }> {
  const file = fileFrom({ name, slot: name.toLowerCase(), bytes }, false);
  await contentOf(context, file, 'read');
  return { ...rest, file };
}

const sceneFields: Pick<ClassicSceneResolvers & Gta4SceneResolvers, 'glb'> = {
  glb: async ({ id }, { fps, withSet }, context) =>
    exportOf(context, await sceneGlb(context.db, id, { fps: fps ?? undefined, withSet: withSet ?? false })),
};

export const gltfResolvers: Resolvers = {
  ClassicScene: sceneFields,
  Gta4Scene: sceneFields,
  AnimationFile: {
    async glb({ id, packageName }, { split, fps, textures }, context) {
      if (packageName !== null) return null;
      const options = {
        fps: fps ?? undefined,
        split: split ? { unit: 'KEY' as const, ...given(split), clips: split.clips } : undefined,
        textures: uploadsOf(textures ?? []),
      };
      return exportOf(context, await xFileGlb(context.db, id, options));
    },
  },
  Mutation: {
    async cameraImport(_, { id, file, ...options }, context) {
      let fit: CameraFit | undefined;
      const payload = await scenePayload(
        context,
        async () => {
          const result = await importCamera(
            context.store,
            id,
            locatingErrors({ field: ['file'] }, () => uploadOf(file)),
            given(options),
          );
          fit = result.fit;
          return result;
        },
        'file',
      );
      return { ...payload, __typename: undefined, fit };
    },
  },
};
