import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import type { RecordKind } from '../../formats/records/record-kind.js';
import { allRows, scopesIn, type PlacedRow } from '../records.js';
import type { Scene } from '../scene.js';
import { subtitlesOf, type Subtitle } from '../subtitles.js';
import { castChanges, renumberer } from './cast-changes.js';
import { sidesOf, type Difference, type RowValue } from './difference.js';
import { pairBy } from './pairing.js';
import { sameValue, timelessText, valueText } from './row-text.js';

const DESCRIBED_APART: RecordKind[] = [CLASSIC.text, CLASSIC.model, GTA4.text, GTA4.models];

export function subtitleChanges(before: Scene, after: Scene): Difference[] {
  const key = (subtitle: Subtitle): string => subtitle.key.toUpperCase();
  const time = ({ part, startMs, durationMs }: Subtitle): string => `${part} ${startMs} ${durationMs}`;
  const pairing = pairBy(
    subtitlesOf(before),
    subtitlesOf(after),
    (subtitle) => `${key(subtitle)} ${time(subtitle)}`,
    key,
    time,
  );
  return sidesOf(
    pairing,
    ({ part, key, startMs, sceneTimeMs, durationMs }) => ({
      part,
      key: key.toUpperCase(),
      startMs,
      sceneTimeMs,
      durationMs,
    }),
    (was, is) => key(was) !== key(is) || was.startMs !== is.startMs || was.durationMs !== is.durationMs,
  ).map((sides) => ({ record: 'subtitle', ...sides }));
}

function recordChanges(before: Scene, after: Scene): Difference[] {
  const rowsOf = (scene: Scene): PlacedRow[] =>
    allRows(scene).filter((row) => !DESCRIBED_APART.includes(row.kind));
  const place = ({ kind, part, section }: PlacedRow): string => `${part} ${section} ${kind.tag}`;
  const content = (row: PlacedRow): string => `${row.kind.tag} ${valueText(row.values).toLowerCase()}`;
  const renumber = renumberer(before, after);
  const orphans = rowsOf(before).filter((row) => !renumber(row));
  const pairing = pairBy(
    rowsOf(before).flatMap((row) => renumber(row) ?? []),
    rowsOf(after),
    (row) => place(row) + content(row),
    content,
    (row) => `${row.part} ${row.kind.tag} ${timelessText(row.values)}`,
    (row) => (row.kind === GTA4.flags ? content(row) : place(row)),
  );

  const valueOf = ({ part, section, values }: PlacedRow): RowValue => ({
    part: after.format === 'gta4' ? part : null,
    section,
    values,
  });
  const about = ({ kind: { tag, noun } }: PlacedRow) => ({ record: 'row', tag, noun }) as const;
  return [
    ...pairing.pairs
      .filter(([was, is]) =>
        Object.keys(is.values).some((field) => !sameValue(was.values[field], is.values[field])),
      )
      .map(([was, is]) => ({ ...about(is), before: valueOf(was), after: valueOf(is) })),
    ...[...orphans, ...pairing.removed].map((row) => ({ ...about(row), before: valueOf(row), after: null })),
    ...pairing.added.map((row) => ({ ...about(row), before: null, after: valueOf(row) })),
  ];
}

function structureChanges(before: Scene, after: Scene): Difference[] {
  return (['parts', 'sections'] as const).flatMap((level) => {
    const [was = 0, is = 0] = [before, after].map(
      (scene) => scopesIn(scene).filter(({ section }) => (section === null) === (level === 'parts')).length,
    );
    return was === is ? [] : [{ record: level, before: was, after: is }];
  });
}

export function cutChanges(before: Scene, after: Scene): Difference[] {
  return [structureChanges, castChanges, subtitleChanges, recordChanges].flatMap((compare) =>
    compare(before, after),
  );
}
