import type { Merger, Shown, Three, Versions } from '../three-way.js';
import type { CutLine } from './tree.js';

/** The conflicts of one `.cut`. Some are about many lines at once, such as all those of a cast member. */
export class Disputes {
  private readonly answers = new Map<string, 'a' | 'b'>();
  private readonly winners = new Map<CutLine, 'a' | 'b'>();

  constructor(private readonly merger: Merger) {}

  /** Conflicts with one `key` are the same, and are named once. */
  ask(subject: string, shown: Shown, key?: string): 'a' | 'b' {
    const answer = (key && this.answers.get(key)) || this.merger.conflict(subject, shown);
    if (key) this.answers.set(key, answer);
    return answer;
  }

  /** Of these lines, those that one side lacks are as `winner` has them. */
  award(winner: 'a' | 'b', lines: Three<CutLine[]>): void {
    for (const line of [...lines.base, ...lines.a, ...lines.b]) this.winners.set(line, winner);
  }

  winnerOf({ base, a, b }: Versions<CutLine>): 'a' | 'b' | undefined {
    return [base, a, b].map((line) => line && this.winners.get(line)).find(Boolean);
  }
}
