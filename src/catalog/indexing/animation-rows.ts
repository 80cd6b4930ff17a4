import { summarizeSet } from '../../animation/summary.js';
import type { IfpPackage } from '../../formats/ifp/package.js';
import type { XDocument, XKeyKind } from '../../formats/x/document.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import type { Asset } from '../assets.js';
import { sha256Of } from '../blobs.js';
import type { NewRow } from '../sql/insert-rows.js';
import type { RowBuffer } from './row-buffer.js';
import { searchRow } from './search-rows.js';

export interface TrackSummary {
  bone: string | null;
  boneId: number | null;
  kinds: XKeyKind[];
  keyCount: number;
}

type SetFacts = Pick<
  NewRow<'AnimationSet'>,
  'keyCount' | 'keyTimeCount' | 'firstTick' | 'lastTick' | 'ticksPerSecond' | 'durationMs'
>;

interface SetSummary extends SetFacts {
  name: string | null;
  tracks: TrackSummary[];
}

type FileFacts = Pick<NewRow<'AnimationFile'>, 'format' | 'packageName' | 'frames'>;

/** A bone's name as the `bones` column holds it. IFP bones often start with a space that nobody would type. */
export function boneNeedle(bone: string): string {
  return `\n${bone.trim().toLowerCase()}\n`;
}

function addFile(rows: RowBuffer, asset: Asset, file: SceneFile, facts: FileFacts, sets: SetSummary[]): void {
  const { id: assetId, collectionName, revision } = asset;
  const stored = { name: file.name, size: file.bytes.length, sha256: sha256Of(file.bytes) };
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
  if (asset.kind === 'X_FILE') titles.add(file.name);
  rows.add(
    'SearchEntry',
    [...titles].map((title) => searchRow(assetId, 'ANIMATION', { title })),
  );
}

export function addIfpRows(rows: RowBuffer, asset: Asset, file: SceneFile, ifp: IfpPackage): void {
  const sets = ifp.animations.map(({ name, keyCount, durationMs, tracks }) => ({
    name,
    keyCount,
    durationMs,
    keyTimeCount: null,
    firstTick: null,
    lastTick: null,
    ticksPerSecond: null,
    tracks: tracks.map(({ bone, boneId, kinds, keyCount }) => ({ bone, boneId, kinds, keyCount })),
  }));
  addFile(rows, asset, file, { format: ifp.format, packageName: ifp.name, frames: '[]' }, sets);
}

export function addXRows(rows: RowBuffer, asset: Asset, file: SceneFile, document: XDocument): void {
  const sets = document.sets.map((set) => {
    const { keyCount, firstTick, lastTick, distinctTimes } = summarizeSet(set);
    const { name, ticksPerSecond } = set;
    const tracks = set.animations.map(({ bone, blocks }) => ({
      bone,
      boneId: null,
      kinds: [...new Set(blocks.map((block) => block.kind))],
      keyCount: blocks.reduce((sum, block) => sum + block.times.length, 0),
    }));
    const durationMs = ticksPerSecond ? ((lastTick ?? 0) / ticksPerSecond) * 1000 : null;
    return {
      name,
      keyCount,
      keyTimeCount: distinctTimes,
      firstTick,
      lastTick,
      ticksPerSecond,
      durationMs,
      tracks,
    };
  });
  const frames = JSON.stringify(document.frames.map(({ name, parent }, index) => ({ index, name, parent })));
  addFile(rows, asset, file, { format: document.encoding, packageName: null, frames }, sets);
}
