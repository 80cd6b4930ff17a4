import { groupBy } from '../../../core/group-by.js';
import { CLASSIC } from '../../../formats/classic-cut/records.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { mapThree, type Three } from '../three-way.js';
import type { Disputes } from './disputes.js';
import { gistOf, meaningOf, shown } from './meaning.js';
import { subjectOf } from './merge-row.js';
import { type CutLine, type Group, groupsIn, linesIn } from './tree.js';

/** Edits move a subtitle to another part, and hand on the outfits and draw distances of what they remove. */
function nameOf(line: CutLine): string | undefined {
  if (line.kind === GTA4.text || line.kind === CLASSIC.text) return meaningOf(line, 'key');
  return ([GTA4.variation, GTA4.props, GTA4.drawDistance] as unknown[]).includes(line.kind)
    ? gistOf(line)
    : undefined;
}

/**
 * A row that one side moved to another block is a conflict if the other removed it, or moved it elsewhere. Block by
 * block, it would look like a row that both removed and a new one. `names` is the same for a scope on every side.
 */
export function disputeMovedRows(disputes: Disputes, files: Three<Group>, names: Map<Group, string>): void {
  const placed = (scope: Group): { line: CutLine; block: string }[] => [
    ...groupBy(groupsIn(scope, 'block'), ({ tag }) => tag).flatMap(([, blocks]) =>
      blocks.flatMap((block, at) =>
        linesIn(block).map((line) => ({ line, block: `${names.get(scope)} ${at}` })),
      ),
    ),
    ...[...groupsIn(scope, 'part'), ...groupsIn(scope, 'section')].flatMap(placed),
  ];
  const rows = mapThree(files, (file) => new Map(groupBy(placed(file), ({ line }) => nameOf(line))));
  for (const [name, [first]] of rows.base) {
    if (name === undefined || !first) continue;
    const own = mapThree(rows, (all) => all.get(name) ?? []);
    const { base, a, b } = mapThree(own, (all) => all.map(({ block }) => block));
    const bothLeft = base.some((block) => !a.includes(block) && !b.includes(block));
    if (!bothLeft || a.join() === b.join() || [...a, ...b].every((block) => base.includes(block))) continue;
    const lines = mapThree(own, (all) => all.map(({ line }) => line));
    if (disputes.winnerOf(mapThree(lines, ([line]) => line))) continue;
    const texts = mapThree(lines, (all) => all.map(shown).join('; ') || null);
    disputes.award(disputes.ask(subjectOf(first.line, ''), texts), lines);
  }
}
