import type { VNode } from 'preact';
import type { GlbSplitInput } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { downloadFile, fileInputOf, request } from '../api.js';
import { FileButton, type Remark } from '../ui/parts.js';

const TO_GLB = graphql(`
  query SplitToGlb($id: ID!, $split: GlbSplitInput, $fps: Int, $textures: [FileInput!]) {
    animationFile(id: $id) {
      glb(split: $split, fps: $fps, textures: $textures) {
        file {
          name
          base64
        }
        warnings {
          code
          message
        }
      }
    }
  }
`);

/** The textures that were given on this page, for the picture and the .glb alike. */
export interface Textures {
  files: File[];
  add(files: File[]): void;
}

/** Gives its warnings. */
export async function downloadGlb(
  id: string,
  { files }: Textures,
  options: { split?: GlbSplitInput; fps?: number } = {},
): Promise<Remark[]> {
  const textures = await Promise.all(files.map(fileInputOf));
  const glb = (await request(TO_GLB, { id, textures, ...options })).animationFile?.glb;
  if (!glb) throw new Error(`“${id}” is no longer in the catalog.`);
  downloadFile(glb.file);
  return glb.warnings;
}

export function TextureButton({ textures }: { textures: Textures }): VNode {
  return (
    <>
      <FileButton isMultiple accept=".png,.jpg,.jpeg,.bmp,.tga,.dds" onFiles={(files) => textures.add(files)}>
        Choose textures
      </FileButton>
      <small>{textures.files.map(({ name }) => name).join(', ')}</small>
    </>
  );
}
