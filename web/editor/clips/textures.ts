import { useMemo } from 'preact/hooks';
import type { Texture } from '../../../src/animation/model/model.js';
import { byFileName, type WebImage, webImageOf } from '../../../src/formats/image/web-image.js';
import type { Stage } from '../../../src/stage/stage.js';
import { type Load, useLoad, useStage } from '../../player/load.js';
import { messageOf } from '../api.js';

async function textureOf(name: string, { bytes, mimeType }: WebImage): Promise<Texture> {
  const image = await createImageBitmap(new Blob([bytes.slice()], { type: mimeType }));
  const { width, height } = image;
  const pen = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.drawImage(image, 0, 0);
  const rgba = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
  return { name, width, height, rgba, wrap: ['REPEAT', 'REPEAT'] };
}

/** One that is missing or unreadable costs only itself, and is told. */
async function texturesFor(stage: Stage, given: File[]): Promise<[Map<string, Texture>, string[]]> {
  const files = await Promise.all(
    given.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const [fromGiven, fromKept] = [byFileName(files), byFileName(stage.images ?? [])];
  const surfaces = stage.actors.flatMap(({ model }) => model.meshes.flatMap((mesh) => mesh.surfaces));
  const [textures, problems] = [new Map<string, Texture>(), [] as string[]];
  for (const name of new Set(surfaces.flatMap(({ material }) => material.texture ?? []))) {
    const bytes = fromGiven(name) ?? fromKept(name);
    try {
      if (bytes) textures.set(name, await textureOf(name, webImageOf(bytes)));
      else problems.push(`The texture “${name}” is missing. Give it with “Choose textures”.`);
    } catch (error) {
      problems.push(`The texture “${name}” cannot be read. ${messageOf(error)}`);
    }
  }
  return [textures, problems];
}

/** A .x file's stage, in the textures that are given or else in those that were imported with it. */
export function useTexturedStage(url: string | null, given: File[]): [Load<Stage>, problems: string[]] {
  const bare = useStage(url);
  const key = bare.value && given.map(({ name, size, lastModified }) => [name, size, lastModified]).join();
  const [textures, problems = []] =
    useLoad('The textures', key ?? null, () => texturesFor(bare.value as Stage, given)).value ?? [];
  const value = useMemo(
    () =>
      bare.value && textures
        ? {
            ...bare.value,
            actors: bare.value.actors.map((actor) => ({ ...actor, model: { ...actor.model, textures } })),
          }
        : bare.value,
    [bare.value, textures],
  );
  return [{ ...bare, value }, problems];
}
