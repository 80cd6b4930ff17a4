import type { Crop } from '../stage/portrait.js';
import type { Stage } from '../stage/stage.js';
import type { SpokenLine } from './spoken-line.js';

export const FRAMES_A_SECOND = 30;
export const USUAL_HEIGHT = 720;

export interface PictureOrder {
  type: 'image/png' | 'image/jpeg';
  timeMs: number;
  /** Makes it a square of just that part. */
  crop?: Crop;
}

export interface VideoOrder {
  type: 'video/webm';
  fromMs: number;
  toMs: number;
  /** The address of the scene's track. */
  sound?: string;
}

/** A stage and a set are addresses, which change with what they hold. */
export interface OrderedScreen {
  stage: string;
  set?: string;
  /** Stands for all that a picture shows of the stage, so that a change to another shot leaves it alone. */
  moment?: string;
  lines?: SpokenLine[];
  title?: string;
}

/** What a command asks its browser to draw. The same order always gives the same file. */
export type Order = (PictureOrder | VideoOrder) & {
  /** Of each screen, in pixels. */
  height: number;
  /** Side by side. */
  screens: OrderedScreen[];
};

export const frameCountOf = ({ fromMs, toMs }: Pick<VideoOrder, 'fromMs' | 'toMs'>): number =>
  Math.max(1, Math.round(((toMs - fromMs) * FRAMES_A_SECOND) / 1000));

/** What tells a stretch's file from that of the whole scene. */
export const stretchInName = (
  { fromMs, toMs }: Pick<VideoOrder, 'fromMs' | 'toMs'>,
  durationMs: number,
): string => (fromMs > 0 || toMs < Math.floor(durationMs) ? `-${fromMs / 1000}-to-${toMs / 1000}` : '');

export const linesOf = (stage: Stage | undefined, language = ''): SpokenLine[] | undefined =>
  stage?.captions?.map(({ startMs, words, ...line }) => ({
    ...line,
    sceneTimeMs: startMs,
    text: words.get(language) ?? null,
  }));

/** A camera with no shots still has one picture. */
export const middlesOfShots = ({ camera: { shots } }: Stage): number[] =>
  shots.length > 0 ? shots.map(({ startMs, endMs }) => Math.round((startMs + endMs) / 2)) : [0];
