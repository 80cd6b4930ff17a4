import type { AnimationIndex } from '../../../kinds/file-index.js';
import type { SceneFile } from '../../../scenes/scene-file.js';
import { SCENE_KIND, type Asset } from '../../contents/assets.js';
import { boneNeedle } from '../../contents/look-ups/animations.js';
import { sha256Of } from '../../db/blobs.js';
import type { RowBuffer } from './row-buffer.js';
import { searchRow } from './search-rows.js';

export function addAnimationRows(
  rows: RowBuffer,
  asset: Asset,
  file: SceneFile,
  animations: AnimationIndex,
): void {
  const { id: assetId, collectionName, revision } = asset;
  const { format, packageName, frames, sets } = animations;
  const stored = { name: file.name, size: file.bytes.length, sha256: sha256Of(file.bytes) };
  const facts = { format, packageName, frames: JSON.stringify(frames) };
  rows.add('AnimationFile', [
    { assetId, id: `${collectionName}/${file.slot}`, collectionName, revision, ...stored, ...facts },
  ]);
  rows.add(
    'AnimationSet',
    sets.map(({ name, tracks, ...set }, index) => ({
      fileId: assetId,
      index,
      name,
      lowerName: name?.toLowerCase(),
      trackCount: tracks.length,
      ...set,
      tracks: JSON.stringify(tracks),
      bones: tracks.map(({ bone }) => boneNeedle(bone ?? '')).join(''),
    })),
  );
  const titles = new Set(sets.flatMap(({ name }) => name || []));

  rows.add(
    'SearchEntry',
    [...titles].map((title) => searchRow(assetId, 'ANIMATION', { title })),
  );
  if (asset.kind !== SCENE_KIND)
    rows.add('SearchEntry', [
      searchRow(assetId, 'ANIMATION', { title: file.name, alsoKnownAs: asset.collectionName }),
    ]);
}
