import type { CameraDialect, CameraKey, CameraKeys } from '../../formats/camera/document.js';

/** A segment this short, or shorter, is a cut: the game skips it instead of blending. */
export const CUT_MS: Record<CameraDialect, number> = { lines: 32, stream: 75 };

export interface Segment {
  /** Index of `from`. */
  index: number;
  from: CameraKey;
  to: CameraKey;
  isCut: boolean;
}

/** In the game's 32-bit arithmetic. */
export function keyTimeMs(key: CameraKey): number {
  return Math.fround(Math.fround(key.seconds) * 1000);
}

export function trackEndMs(keys: readonly CameraKey[]): number | null {
  const last = keys.at(-1);
  return last ? Math.trunc(keyTimeMs(last)) : null;
}

/** The position track alone decides how long a scene runs. */
export function cameraDurationMs(keys: CameraKeys): number | null {
  return trackEndMs(keys.position);
}

export function segmentsOf(keys: readonly CameraKey[], dialect: CameraDialect): Segment[] {
  return keys.flatMap((from, index) => {
    const to = keys[index + 1];
    return to ? [{ index, from, to, isCut: keyTimeMs(to) - keyTimeMs(from) <= CUT_MS[dialect] }] : [];
  });
}
