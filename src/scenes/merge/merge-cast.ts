import { groupBy } from '../../core/group-by.js';
import { type CastMember, castOf } from '../cast.js';
import { clips } from '../compare/cast-changes.js';
import { pairBy } from '../compare/pairing.js';
import type { Scene } from '../scene.js';
import type { Merger } from './three-way.js';
import { mapThree, mergeLists, type Three } from './three-way.js';

/** A cast member that is the same one on every side, whatever its number there. */
export interface Member {
  id: string;
  model: string;
  subject: number;
}

/** One side's members of one part, each under the id that it has in the base or would have if both added it. */
export function membersOf(scene: Scene, base: Scene, part: number): Member[] {
  const inPart = (own: Scene): CastMember[] =>
    groupBy(
      castOf(own).filter((member) => member.part === part),
      ({ subject }) => subject,
    )
      .map(([, [first]]) => first as CastMember)
      .sort((a, b) => a.subject - b.subject);
  const [were, are] = [inPart(base), inPart(scene)];
  const firstClip = ({ animations }: CastMember): string => animations[0]?.name.toLowerCase() ?? '';
  const { pairs } = pairBy(
    were,
    are,
    (member) => `${member.model} ${clips(member)}`,
    firstClip,
    ({ model }) => model,
  );
  const olds = new Map(pairs.map(([was, is]) => [is, was]));
  const seen = new Map<string, number>();
  return are.map((member) => {
    const name = `${member.model} ${firstClip(member)}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return {
      id: `${olds.get(member)?.subject ?? `${name} ${seen.get(name)}`}`,
      model: member.model,
      subject: member.subject,
    };
  });
}

/**
 * The members that stay, with their new numbers. `rowsAbout` gives the text of a side's rows that refer to a member:
 * one that a side removed is a conflict if the other gave it anything new.
 */
export function mergeMembers(
  merger: Merger,
  sides: Three<Member[]>,
  rowsAbout: (side: keyof Three<unknown>, id: string) => string[],
): Member[] {
  const id = (member: Member): string => member.id;
  const members = mergeLists(sides, {
    keys: [id],
    identity: id,
    merge(own) {
      const kept = own.a ?? own.b;
      if (!own.base || (own.a && own.b) || !kept) return kept;
      const rows = mapThree(own, (member, side) => (member ? rowsAbout(side, member.id) : null));
      if ((rows.a ?? rows.b)?.every((row) => rows.base?.includes(row))) return undefined;
      return own[
        merger.conflict(
          `cast member ${own.base.model}`,
          mapThree(rows, (texts) => texts?.join('; ') ?? null),
        )
      ];
    },
  });
  // A side that has this very cast has numbers for it too.
  const whole = [sides.a, sides.b].find((side) => side.map(id).join() === members.map(id).join());
  return whole ?? members.map((member, subject) => ({ ...member, subject }));
}
