import { groupBy } from '../../core/group-by.js';
import { shortened } from '../../core/wording.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { fieldsOf, type RecordKind, type Values } from '../../formats/records/record-kind.js';
import { appendToBlock, reconcileRows } from '../../formats/records/row-patches.js';
import { isComment } from '../../formats/text/problem.js';
import { sameValue, timelessText, valueText } from '../compare/row-text.js';
import { allRows, type PlacedRow, scopesIn } from '../records.js';
import { fileOf, patchCut, type Scene } from '../scene.js';
import { referencesIn } from '../subjects.js';
import { partSpans } from '../timeline.js';
import { type Member, membersOf, mergeMembers } from './merge-cast.js';
import type { Merger } from './three-way.js';
import { type ListRules, mapThree, mergeLists, onlyChange, type Three } from './three-way.js';

/** A row whose references to the cast are members' ids, in place of numbers. */
interface NeutralRow extends Pick<PlacedRow, 'kind' | 'part' | 'section'> {
  values: Values;
  members: string[];
}

const MEMBER = 'member';
const isCastRow = ({ kind }: Pick<PlacedRow, 'kind'>): boolean =>
  kind === CLASSIC.model || kind === GTA4.models;
const placeOf = ({ part, section, kind }: Pick<PlacedRow, 'kind' | 'part' | 'section'>): string =>
  `${part} ${section} ${kind.tag}`;
const content = ({ values }: NeutralRow): string => valueText(values).toLowerCase();

/** A classic line with no animation is no cast member, and is left where it stands. */
function mergeableRows(scene: Scene): PlacedRow[] {
  return allRows(scene).filter(
    ({ kind, values }) => kind !== CLASSIC.model || (values.animations as string[]).length > 0,
  );
}

function neutralRows(scene: Scene, cast: Member[][]): NeutralRow[] {
  let classicSubject = 0;
  return mergeableRows(scene).map((row) => {
    const references =
      row.kind === CLASSIC.model ? [{ field: MEMBER, subject: classicSubject++ }] : referencesIn(row);
    const ids = references.flatMap(({ field, subject }) => {
      const member = cast[row.part]?.find((own) => own.subject === subject);
      return member ? [[field, `@${member.id}`] as const] : [];
    });
    return {
      ...row,
      values: { ...row.values, ...Object.fromEntries(ids) },
      members: ids.map(([, id]) => id.slice(1)),
    };
  });
}

function numbered({ kind, values }: NeutralRow, cast: Member[]): Values {
  const numberOf = (id: unknown): number | undefined =>
    cast.find((member) => `@${member.id}` === id)?.subject;
  const entries = fieldsOf(kind).map(([field, { firstSubject }]) => {
    const subject = firstSubject === undefined ? undefined : numberOf(values[field]);
    return [field, subject === undefined ? values[field] : subject + (firstSubject ?? 0)] as const;
  });
  return Object.fromEntries(entries);
}

function mergeRow(
  merger: Merger,
  sides: Three<NeutralRow | undefined>,
  show: (row: NeutralRow) => string,
  isGta4: boolean,
): NeutralRow | undefined {
  const { base, a, b } = sides;
  const { kind, values, part, section } = (base ?? a ?? b) as NeutralRow;
  const where = isGta4 ? ` (part index ${part}${section === null ? '' : `, section index ${section}`})` : '';
  const name = kind.single
    ? ''
    : ` ${valueText(values.key ?? values.model ?? Object.values(values)[0]).replace(/^@/, '')}`;
  const settle = (): NeutralRow | undefined =>
    merger.settle(kind.noun + name + where, sides, show, (x, y) => content(x) === content(y));
  if (!base || !a || !b) return settle();
  const fields = Object.keys({ ...a.values, ...b.values }).map((field) => {
    const clear = onlyChange({ base: base.values[field], a: a.values[field], b: b.values[field] }, sameValue);
    return { field, clear };
  });
  const chosen = fields.every(({ clear }) => clear) ? a : settle();
  return {
    ...a,
    values: Object.fromEntries(
      fields.map(({ field, clear }) => [field, clear ? clear.value : chosen?.values[field]]),
    ),
  };
}

function rulesFor(kind: RecordKind): Omit<ListRules<NeutralRow>, 'merge'> {
  const field = (name: string) => (row: NeutralRow) => valueText(row.values[name]).toLowerCase();
  const member = ({ members }: NeutralRow): string => members.join();
  if (isCastRow({ kind })) return { keys: [content, member], identity: member };
  if (kind === CLASSIC.text || kind === GTA4.text)
    return { keys: [content, field('key'), field('startMs')], identity: field('key') };
  if (kind.single) return { keys: [content, () => ''], identity: () => '' };
  // A row of one word is that word. Any other may be changed in part.
  const loose = fieldsOf(kind).length > 1 ? [(row: NeutralRow) => timelessText(row.values), member] : [];
  return { keys: [content, ...loose], identity: content };
}

/** Lists that both sides keep in order stay in order. */
function inOrder(rows: NeutralRow[], { base, a, b }: Three<NeutralRow[]>, cast: Member[]): NeutralRow[] {
  const rank = (row: NeutralRow): number =>
    isCastRow(row)
      ? cast.findIndex(({ id }) => id === row.members[0])
      : Number(row.values.startMs ?? row.values.timeMs);
  const isSorted = (own: NeutralRow[]): boolean =>
    own.every((row, at) => at === 0 || rank(own[at - 1] as NeutralRow) <= rank(row));
  const { kind } = rows[0] ?? {};
  const isTimed = ([CLASSIC.text, GTA4.text, GTA4.drawDistance] as unknown[]).includes(kind);
  const keepsOrder =
    kind === CLASSIC.model || (kind === GTA4.models ? isSorted(base) : isTimed && isSorted(a) && isSorted(b));
  return keepsOrder ? rows.toSorted((x, y) => rank(x) - rank(y)) : rows;
}

function writeRows(scene: Scene, { kind, part, section }: NeutralRow, wanted: Values[]): Scene {
  const scope = scopesIn(scene).find((own) => own.part === part && own.section === section)?.scope;
  if (!scene.cut || !scope) return scene;
  const rows = mergeableRows(scene).filter((row) => placeOf(row) === placeOf({ kind, part, section }));
  return patchCut(
    scene,
    reconcileRows(scene.cut.file, kind, rows, wanted, (lines) => appendToBlock(scope, kind.tag, lines)),
  );
}

const shapeOf = (scene: Scene): string[] => scopesIn(scene).map(({ part, section }) => `${part} ${section}`);

function commentsOf({ cut }: Scene): string[] {
  return cut?.file.lines.flatMap(({ text }) => (isComment(text) ? [text.trim()] : [])) ?? [];
}

/**
 * Merges three `.cut` files record by record, and gives the bytes. Null if they cannot be lined up, because a side
 * removed a part or section, or both added some.
 */
export function mergeCuts(merger: Merger, scenes: Three<Scene>): Uint8Array | null {
  const shapes = mapThree(scenes, shapeOf);
  const grown = (['a', 'b'] as const).filter((side) => shapes[side].length > shapes.base.length);
  if (grown.length > 1 || !shapes.base.every((place) => shapes.a.includes(place) && shapes.b.includes(place)))
    return null;
  const start = scenes[grown[0] ?? 'a'];
  const parts = partSpans(start).map((_, part) => part);
  const members = mapThree(scenes, (scene) => parts.map((part) => membersOf(scene, scenes.base, part)));
  const rows = mapThree(scenes, (scene, side) => neutralRows(scene, members[side]));
  const showIn = (side: keyof Three<unknown>, row: NeutralRow): string =>
    valueText(numbered(row, members[side][row.part] ?? []));

  const cast = parts.map((part) =>
    mergeMembers(
      merger,
      mapThree(members, (own) => own[part] ?? []),
      (side, id) =>
        rows[side]
          .filter((row) => row.part === part && row.members.includes(id))
          .map((row) => `${row.kind.noun} ${showIn('base', row).replace(/@\S*/g, '')}`),
    ),
  );
  const stays = (row: NeutralRow): boolean =>
    row.members.every((id) => cast[row.part]?.some((member) => member.id === id));
  // A member that one side removed, and that stays all the same, has its rows there as the base has them.
  const lists = mapThree(rows, (own, side) => {
    const lacks = (row: NeutralRow): boolean =>
      row.members.some((id) => members[side][row.part]?.every((member) => member.id !== id));
    return new Map(groupBy([...own, ...rows.base.filter(lacks)].filter(stays), placeOf));
  });

  const models = new Map<string, unknown>();
  const sideOf = (row: NeutralRow): keyof Three<unknown> =>
    (['a', 'b'] as const).find((side) => rows[side].includes(row)) ?? 'base';
  const merged = groupBy([...rows.base, ...rows.a, ...rows.b], placeOf).reduce((scene, [place, [sample]]) => {
    const { kind, part, section } = sample as NeutralRow;
    const sides = mapThree(lists, (own) => own.get(place) ?? []);
    const merge = (own: Three<NeutralRow | undefined>): NeutralRow | undefined =>
      mergeRow(merger, own, (row) => showIn(sideOf(row), row), start.format === 'gta4');
    const wanted = inOrder(mergeLists(sides, { ...rulesFor(kind), merge }), sides, cast[part] ?? []).map(
      (row) => {
        const values = numbered(row, cast[part] ?? []);
        if (kind !== GTA4.models) return values;
        // A section that one side added goes on with the models that the other swapped in.
        const id = `${part} ${row.members.join()}`;
        if (shapes.base.includes(`${part} ${section}`)) models.set(id, values.model);
        return { ...values, model: models.get(id) ?? values.model };
      },
    );
    return writeRows(scene, sample as NeutralRow, wanted);
  }, start);

  const kept = new Set([...commentsOf(merged), ...commentsOf(scenes.base)]);
  const lost = [...commentsOf(scenes.a), ...commentsOf(scenes.b)].filter((comment) => !kept.has(comment));
  const file = fileOf(merged, 'cut');
  if (lost.length > 0) {
    const message = `Records are merged, and comments are not. Left behind: ${shortened(lost, 3).join(' / ')}`;
    merger.warnings.push({ severity: 'WARNING', code: 'COMMENTS_LEFT', message, file: file?.name });
  }
  return file?.bytes ?? null;
}
