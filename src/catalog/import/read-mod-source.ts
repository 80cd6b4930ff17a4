import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { explainFileError } from '../../disk/file-errors.js';
import { uploadedSource } from '../../disk/source.js';
import {
  type Manifest,
  MANIFEST_NAME,
  readManifest,
  SOURCE_PATHS,
} from '../../formats/mod-source/manifest.js';
import { decodeText } from '../../formats/text/decode.js';
import { kindsPromisedBy } from '../../kinds/index.js';
import type { FileKind, StandaloneKind } from '../../kinds/kind.js';
import { recognise } from '../../kinds/recognise.js';
import { type SceneFile, stemOf } from '../../scenes/scene-file.js';
import { sha256Of } from '../db/blobs.js';

/** A mod's source folder, read whole. */
export interface ModSource {
  manifest: Manifest;
  /** By the scene's name. */
  scenes: Map<string, SceneFile[]>;
  entries: SceneFile[];
  files: (SceneFile & { kind: StandaloneKind; assetName: string })[];
  sheet?: { file: string; text: string };
  /** Each path with the hash of its bytes. */
  read: Map<string, string>;
  warnings: Diagnostic[];
}

export function readModSource(folder: string, encoding?: string): ModSource {
  const read = new Map<string, string>();
  const within = <T>(
    path: string,
    work: (bytes: Uint8Array) => T,
    limit: number = LIMITS.animationBytes,
  ): T => {
    try {
      return locatingErrors({ file: path }, () => {
        refuseOversize(statSync(path).size, limit, 'this kind of file');
        const bytes = readFileSync(path);
        read.set(path, sha256Of(bytes));
        return work(bytes);
      });
    } catch (error) {
      throw explainFileError(error, path) ?? error;
    }
  };
  const manifestPath = join(folder, MANIFEST_NAME);
  if (!existsSync(manifestPath))
    throw new InputError(
      'BAD_MANIFEST',
      `It has no ${MANIFEST_NAME}, so it is no mod's source. "cutscenes export MOD --as source" writes one.`,
      { file: folder },
    );
  const manifest = within(manifestPath, readManifest, LIMITS.textBytes);
  const source: ModSource = { manifest, scenes: new Map(), entries: [], files: [], read, warnings: [] };
  const each = (
    below: string,
    take: (name: string, bytes: Uint8Array, kind: FileKind | null) => unknown,
  ): void => {
    const path = join(folder, below);
    for (const name of existsSync(path)
      ? readdirSync(path)
          .filter((own) => !own.startsWith('.'))
          .sort()
      : []) {
      within(join(path, name), (bytes) => {
        const kind =
          below === SOURCE_PATHS.entries
            ? null
            : recognise(name, {
                ...uploadedSource(name, bytes),
                explicit: kindsPromisedBy(name)[0]?.use === 'scene',
              });
        const message = `It is not one of the files that belong in ${below}/, and is left out.`;
        if (!take(name, bytes, kind))
          source.warnings.push({
            severity: 'WARNING',
            code: 'NOT_PART_OF_MOD',
            message,
            file: join(path, name),
          });
      });
    }
  };

  each(SOURCE_PATHS.scenes, (name, bytes, kind) => {
    if (kind?.use !== 'scene') return false;
    const scene = kind.possibleScenes?.(stemOf(name))[0] ?? stemOf(name);
    return source.scenes.set(scene, [
      ...(source.scenes.get(scene) ?? []),
      { name, slot: `${stemOf(name)}.${kind.role}`, bytes },
    ]);
  });
  each(SOURCE_PATHS.entries, (name, bytes) => source.entries.push({ name, slot: name.toLowerCase(), bytes }));
  each(
    SOURCE_PATHS.files,
    (name, bytes, kind) =>
      kind?.use === 'standalone' && source.files.push({ ...kind.identify(name, name), kind, bytes }),
  );
  const file = join(folder, SOURCE_PATHS.lines);
  if (existsSync(file))
    source.sheet = { file, text: within(file, (bytes) => decodeText(bytes, encoding), LIMITS.textBytes) };
  return source;
}
