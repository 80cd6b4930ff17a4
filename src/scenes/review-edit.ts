import type { Diagnostic } from '../core/diagnostic.js';
import { judgeScene, type Verdict } from './check.js';
import type { CheckContext } from './rules/rule.js';
import type { Scene } from './scene.js';

export interface EditReview {
  /** Any of these refuses the edit. */
  errors: Diagnostic[];
  warnings: Diagnostic[];
}

// Lines move, so a fault is known by its code and what it is about.
function identityOf({ diagnostic, finding }: Verdict): string {
  return [finding.severity, diagnostic.code, finding.about?.toLowerCase()].join(' ');
}

/** What an edit would add to a scene's faults. Those that the scene already had do not count against it. */
export function reviewEdit(
  before: Scene,
  after: Scene,
  context: CheckContext,
  contextBefore = context,
): EditReview {
  const allowance = new Map<string, number>();
  const spend = (verdict: Verdict, sign: number): number => {
    const left = (allowance.get(identityOf(verdict)) ?? 0) + sign * (verdict.finding.weight ?? 1);
    allowance.set(identityOf(verdict), left);
    return left;
  };
  for (const verdict of judgeScene(before, contextBefore)) spend(verdict, 1);

  const review: EditReview = { errors: [], warnings: [] };
  for (const verdict of judgeScene(after, context)) {
    if (spend(verdict, -1) >= 0) continue;
    (verdict.finding.severity === 'WARNING' ? review.warnings : review.errors).push(verdict.diagnostic);
  }
  return review;
}
