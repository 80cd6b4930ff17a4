import type { HeardFragment } from '../../generated/site/graphql.js';
import type { Span } from '../../scenes/timeline.js';
import type { SampledShot } from '../plots/camera-track.js';

export interface LabelledSpan extends Span {
  label: string;
}

/** All that a scene's page tells its player. */
export interface PlayerData {
  id: string;
  durationMs: number;
  /** A static site has none. */
  sound: { url?: string | null; problem?: string | null };
  shots: SampledShot[];
  parts: LabelledSpan[];
  sections: LabelledSpan[];
  effects: LabelledSpan[];
  subtitles: HeardFragment[];
  /** Other scenes and revisions, which can play beside it. */
  counterparts: { label: string; url: string }[];
}
