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
  alsoBefore?: Scene,
): EditReview {
  const allowance = new Map<string, number>();
  const spend = (verdict: Verdict): number => {
    const left = (allowance.get(identityOf(verdict)) ?? 0) - (verdict.finding.weight ?? 1);
    allowance.set(identityOf(verdict), left);
    return left;
  };
  const verdicts = judgeScene(after, context);
  for (const earlier of verdicts.length > 0 ? [before, ...(alsoBefore ? [alsoBefore] : [])] : []) {
    const theirs = new Map<string, number>();
    for (const verdict of judgeScene(earlier, contextBefore))
      theirs.set(identityOf(verdict), (theirs.get(identityOf(verdict)) ?? 0) + (verdict.finding.weight ?? 1));
    for (const [identity, weight] of theirs)
      allowance.set(identity, Math.max(weight, allowance.get(identity) ?? 0));
  }

  const review: EditReview = { errors: [], warnings: [] };
  for (const verdict of verdicts) {
    if (spend(verdict) >= 0) continue;
    (verdict.finding.severity === 'WARNING' ? review.warnings : review.errors).push(verdict.diagnostic);
  }
  return review;
}
