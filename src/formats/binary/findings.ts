import type { Code } from '../../core/codes/index.js';
import type { Diagnostic, Severity } from '../../core/diagnostic.js';

/** Keeps the first diagnostic of each code and counts the rest: an exporter repeats a fault in every record. */
export class Findings {
  private readonly byCode = new Map<string, { first: Diagnostic; repeats: number }>();

  add(severity: Severity, code: Code, message: string): void {
    const known = this.byCode.get(code);
    if (known) known.repeats++;
    else this.byCode.set(code, { first: { severity, code, message }, repeats: 0 });
  }

  diagnostics(): Diagnostic[] {
    return [...this.byCode.values()].map(({ first, repeats }) =>
      repeats === 0 ? first : { ...first, message: `${first.message} The same goes for ${repeats} more.` },
    );
  }
}
