import crc32 from 'crc-32';
import { areUint8ArraysEqual } from 'uint8array-extras';
import { groupBy } from '../../core/group-by.js';
import type { IfpPackage } from '../../formats/ifp/package.js';
import { type PackedAnimation, packedAnimationsOf, packIfp, withoutName } from '../../formats/ifp/splice.js';
import type { SceneFile } from '../scene-file.js';
import { alignLists } from './align.js';
import { describeFile } from './describe-file.js';
import { anyOf, eitherChange, mapThree, type Merger, type Three } from './three-way.js';

const name = (animation: PackedAnimation): string => animation.name.toLowerCase();
/** Tells an animation that was renamed. */
const motion = (animation: PackedAnimation): string => String(crc32.buf(withoutName(animation)));

/** Animation by animation. */
export function mergeIfps(merger: Merger, files: Three<SceneFile>, ifps: Three<IfpPackage>): Uint8Array {
  const packed = mapThree(files, ({ bytes }, side) => packedAnimationsOf(bytes, ifps[side]));
  const whoseOrder = (): 'a' | 'b' =>
    merger.conflict(
      'the order of the animations',
      mapThree(packed, (own) => own.map(name).join(', ')),
    );
  const merged = alignLists(packed, { keys: [name, motion], identity: name, whoseOrder }).flatMap(
    (sides) =>
      merger.settle(`animation ${anyOf(sides).name}`, sides, describeFile, (x, y) =>
        areUint8ArraysEqual(x.bytes, y.bytes),
      ) ?? [],
  );
  // One side may have renamed an animation to the name of one that the other added.
  const losers = groupBy(merged, name).flatMap(([taken, rivals]) => {
    const own = mapThree(packed, (all) => all.filter((animation) => name(animation) === taken));
    if (rivals.length <= Math.max(1, own.a.length, own.b.length)) return [];
    const winner = merger.conflict(
      `animation ${taken}`,
      mapThree(own, (all) => all.map(describeFile).join('; ') || null),
    );
    return rivals.filter((animation) => !own[winner].includes(animation));
  });
  const animations = merged.filter((animation) => !losers.includes(animation));
  const packageName = merger.settle(
    'animation package',
    mapThree(ifps, (ifp) => ifp.name),
    String,
  );
  return packIfp(
    eitherChange(mapThree(ifps, ({ format }) => format)),
    packageName ?? ifps.a.name,
    animations,
  );
}
