import type { Code } from '../core/codes/index.js';
import type { Diagnostic } from '../core/diagnostic.js';
import { excerptOf } from '../formats/text/text-file.js';
import { RULES } from './rules/index.js';
import type { CheckContext, Finding } from './rules/rule.js';
import { fileOf, type Scene } from './scene.js';

export interface Verdict {
  diagnostic: Diagnostic;
  finding: Finding;
}

const MOST_DIAGNOSTICS_PER_CODE = 100;
const EDITS_ONLY = new Set(RULES.flatMap(({ code, editsOnly }) => (editsOnly ? [code] : [])));

function verdictOn(scene: Scene, code: Code, finding: Finding): Verdict {
  const { role, at, message } = finding;
  const document = role === 'cut' ? scene.cut : role === 'dat' ? scene.camera : undefined;
  const diagnostic: Diagnostic = {
    severity: finding.severity === 'ERROR' ? 'ERROR' : 'WARNING',
    code,
    message,
    file: (role ? fileOf(scene, role) : scene.files[0])?.name,
    line: at === undefined ? undefined : at + 1,
    source: document && at !== undefined ? excerptOf(document.file, at) : undefined,
  };
  return { diagnostic, finding };
}

function syntaxVerdicts(scene: Scene): Verdict[] {
  const documents = [['cut', scene.cut] as const, ['dat', scene.camera] as const];
  return [
    ...documents.flatMap(([role, document]) =>
      (document?.problems ?? []).map(({ code, severity, message, at }) => {
        // What an edit writes must be read by the game as meant, so no new misspelling may come of it.
        const level = severity === 'ERROR' ? 'ERROR' : code === 'UNKNOWN_TAG' ? 'WARNING' : 'STRICT';
        return verdictOn(scene, code, { severity: level, message, role, at, about: role });
      }),
    ),
    ...(scene.ifp?.diagnostics ?? []).map(({ code, severity, message }) =>
      verdictOn(scene, code, { severity, message, role: 'ifp' }),
    ),
  ];
}

// An edited scene is reviewed and then indexed, and the rules need run only once for both.
const lastJudged = new WeakMap<Scene, { context: CheckContext; verdicts: Verdict[] }>();

export function judgeScene(scene: Scene, context: CheckContext): Verdict[] {
  if (scene.files.length === 0) return [];
  const last = lastJudged.get(scene);
  if (last?.context === context) return last.verdicts;
  const verdicts = [
    ...syntaxVerdicts(scene),
    ...RULES.flatMap((rule) =>
      [...rule.check(scene, context)].map((found) => verdictOn(scene, rule.code, found)),
    ),
  ];
  lastJudged.set(scene, { context, verdicts });
  return verdicts;
}

/** Everything that is wrong with a scene, by file and line. Long runs of one code are cut short. */
export function checkScene(scene: Scene, context: CheckContext): Diagnostic[] {
  const counts = new Map<string, number>();
  return judgeScene(scene, context)
    .filter(({ diagnostic }) => !EDITS_ONLY.has(diagnostic.code))
    .flatMap(({ diagnostic }) => {
      const kind = `${diagnostic.severity} ${diagnostic.code}`;
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      if (count < MOST_DIAGNOSTICS_PER_CODE) return [diagnostic];
      const message = `${diagnostic.message} Any more of this kind are not listed.`;
      return count === MOST_DIAGNOSTICS_PER_CODE ? [{ ...diagnostic, message }] : [];
    })
    .sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
}
