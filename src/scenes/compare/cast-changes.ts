import { castOf, type CastMember } from '../cast.js';
import { scopesIn, type PlacedRow } from '../records.js';
import type { Scene } from '../scene.js';
import { referencesIn } from '../subjects.js';
import { sidesOf, type Difference } from './difference.js';
import { pairBy, type Pairing } from './pairing.js';

export function clips({ animations }: Pick<CastMember, 'animations'>): string {
  return animations
    .map(({ name, faceName }) => (faceName ? `${name} with ${faceName}` : name))
    .join(', ')
    .toLowerCase();
}

const partCount = (scene: Scene): number => scopesIn(scene).filter(({ section }) => section === null).length;

function pairCast(before: Scene, after: Scene): Pairing<CastMember> {
  // Where a part has come or gone, the others have changed their numbers.
  const hasSameParts = partCount(before) === partCount(after);
  const within = (member: CastMember): string => (hasSameParts ? `${member.part} ` : '');
  return pairBy(
    castOf(before),
    castOf(after),
    (member) => `${within(member)}${member.model} ${clips(member)}`,
    (member) => within(member) + clips(member),
    (member) => within(member) + member.model,
  );
}

export function castChanges(before: Scene, after: Scene): Difference[] {
  return sidesOf(
    pairCast(before, after),
    ({ part, model, animations }) => ({ part, model, animations }),
    (was, is) => was.model !== is.model || clips(was) !== clips(is),
  ).map((sides) => ({ record: 'cast', ...sides }));
}

/** Gives a row of `before` with the numbers that its cast members have in `after`, or null if one has left. */
export function renumberer(before: Scene, after: Scene): (row: PlacedRow) => PlacedRow | null {
  if (partCount(before) !== partCount(after)) return (row) => row;
  const { pairs, removed } = pairCast(before, after);
  const subjects = new Map([
    ...removed.map((was) => [`${was.part} ${was.subject}`, null] as const),
    ...pairs.map(([was, is]) => [`${was.part} ${was.subject}`, is.subject] as const),
  ]);
  return (row) => {
    const values = { ...row.values };
    for (const { field, subject, firstSubject } of referencesIn(row)) {
      const renumbered = subjects.get(`${row.part} ${subject}`);
      if (renumbered === null) return null;
      values[field] = (renumbered ?? subject) + firstSubject;
    }
    return { ...row, values };
  };
}
