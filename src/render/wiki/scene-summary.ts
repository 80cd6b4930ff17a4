import { UNCHECKED_NAMES } from '../cast-roles.js';
import { clock } from '../clock.js';
import { type Block, type Inline, linkTo, paragraphOf } from './article.js';

export interface SceneSummary {
  name: string;
  mission: string | null;
  description: string | null;
  /** Its mission's title in the article's language. */
  missionText?: string | null;
  /** Due wherever the description is shown. */
  credit?: string | null;
  durationMs: number | null;
}

export function lengthOf({ durationMs }: SceneSummary): string | null {
  return durationMs === null ? null : clock(durationMs);
}

export function missionLinkOf({ mission, missionText }: SceneSummary): Inline | null {
  return linkTo('mission', mission, missionText);
}

/** The closing lines of an article that shows these scenes' descriptions. */
export function creditsOf(scenes: readonly SceneSummary[]): Block[] {
  return [...new Set(scenes.map(({ credit }) => credit))].flatMap(paragraphOf);
}

export function labelNoteOf(named: readonly { isModelLabelled?: boolean }[]): Block[] {
  return paragraphOf(named.some(({ isModelLabelled }) => isModelLabelled) ? UNCHECKED_NAMES : null);
}
