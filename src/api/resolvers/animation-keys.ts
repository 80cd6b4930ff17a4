import { InputError } from '../../core/input-error.js';
import { readIfpKeys } from '../../formats/ifp/keys.js';
import type { IfpPackage } from '../../formats/ifp/package.js';
import { isIfp, readIfp } from '../../formats/ifp/read.js';
import type { XDocument, XKeyBlock, XKeyKind, XSet } from '../../formats/x/document.js';
import { readX } from '../../formats/x/read.js';
import { zlib } from '../../kinds/codecs.js';
import { loader } from '../batching.js';
import type { Context } from '../context.js';
import { contentOf } from '../file-contents.js';
import { load } from '../loaders.js';
import { Page, type PageArguments, sortKeyIn } from '../page.js';
import type {
  AnimationFile,
  AnimationKey,
  AnimationKeyConnection,
  AnimationSet,
  AnimationTrack,
} from '../sources.js';

type Decoded = { ifp: IfpPackage; bytes: Uint8Array } | { x: XDocument };

interface KeyList {
  length: number;
  slice(start: number, count: number): AnimationKey[];
}

// However many tracks a request asks for, each file is read and parsed once.
const loadDecoded = loader((_, fileIds: number[], _options: void, context) =>
  Promise.all(
    fileIds.map(async (fileId): Promise<Decoded> => {
      const file = await load.animationFileOfAsset(context, fileId);
      if (!file) throw new InputError('NOT_FOUND', 'The file was removed while this request ran.');
      const bytes = await contentOf(context, file, 'read');
      return isIfp(bytes) ? { ifp: readIfp(bytes), bytes } : { x: readX(bytes, zlib) };
    }),
  ),
);

/** Undefined for an IFP. */
export async function xDocumentOf(context: Context, file: AnimationFile): Promise<XDocument | undefined> {
  if (file.packageName !== null) return undefined;
  const decoded = await loadDecoded(context, file.assetId);
  return 'x' in decoded ? decoded.x : undefined;
}

export async function xSetOf(context: Context, set: AnimationSet): Promise<XSet | undefined> {
  if (set.keyTimeCount === null) return undefined;
  const decoded = await loadDecoded(context, set.fileId);
  return 'x' in decoded ? decoded.x.sets[set.index] : undefined;
}

function xKey(
  { kind, width, times, values }: XKeyBlock,
  index: number,
  ticksPerSecond: number | null,
): AnimationKey {
  const tick = times[index] ?? 0;
  const time = { tick, timeMs: ticksPerSecond ? (tick / ticksPerSecond) * 1000 : null };
  const numbers = [...values.subarray(index * width, (index + 1) * width)];
  const [a = 0, b = 0, c = 0, d = 0] = numbers;
  if (kind === 'MATRIX') return { ...time, matrix: numbers };
  if (kind === 'ROTATION') return { ...time, rotation: { w: a, x: b, y: c, z: d } };
  return { ...time, [kind === 'SCALE' ? 'scale' : 'position']: { x: a, y: b, z: c } };
}

function xKeys(blocks: XKeyBlock[], ticksPerSecond: number | null): KeyList {
  return {
    length: blocks.reduce((sum, block) => sum + block.times.length, 0),
    slice(start, count) {
      const keys: AnimationKey[] = [];
      let skip = start;
      for (const block of blocks) {
        for (let index = skip; index < block.times.length && keys.length < count; index++)
          keys.push(xKey(block, index, ticksPerSecond));
        skip = Math.max(0, skip - block.times.length);
      }
      return keys;
    },
  };
}

async function keyListOf(
  context: Context,
  { set, index, kinds }: AnimationTrack,
  kind: XKeyKind | null | undefined,
): Promise<KeyList> {
  if (kind && !kinds.includes(kind)) return xKeys([], null);
  const decoded = await loadDecoded(context, set.fileId);
  if ('x' in decoded) {
    const blocks = decoded.x.sets[set.index]?.animations[index]?.blocks ?? [];
    return xKeys(
      blocks.filter((block) => !kind || block.kind === kind),
      set.ticksPerSecond,
    );
  }
  const track = decoded.ifp.animations[set.index]?.tracks[index];
  return {
    length: track?.keyCount ?? 0,
    slice: (start, count) => (track ? readIfpKeys(decoded.bytes, track, start, count) : []),
  };
}

export function keysOfTrack(
  context: Context,
  track: AnimationTrack,
  args: PageArguments & { kind?: XKeyKind | null },
): AnimationKeyConnection {
  const start = Number(sortKeyIn(args.after) ?? -1) + 1;
  if (!Number.isSafeInteger(start) || start < 0)
    throw new InputError('BAD_CURSOR', '"after" must be a cursor from an earlier page of keys.');
  return new Page(args, {
    fetch: async ({ limit }) => (await keyListOf(context, track, args.kind)).slice(start, limit),
    count: async () => (args.kind ? (await keyListOf(context, track, args.kind)).length : track.keyCount),
    sortKeyOf: (_, position) => String(start + position),
  });
}
