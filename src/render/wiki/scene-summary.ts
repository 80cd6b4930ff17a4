import { clock } from '../clock.js';

export interface SceneSummary {
  name: string;
  mission: string | null;
  description: string | null;
  durationMs: number | null;
}

export function lengthOf({ durationMs }: SceneSummary): string | null {
  return durationMs === null ? null : clock(durationMs);
}
