import type { Diagnostic } from '../../../core/diagnostic.js';
import { groupBy } from '../../../core/group-by.js';
import { count } from '../../../core/wording.js';
import { hurryOf, overlapOf } from '../../../scenes/reading.js';
import { hasScriptLines } from '../../../scenes/script-lines/lines.js';
import type { AppliedRow, PlacedRow } from './apply-row.js';
import type { RowWords } from './row-words.js';
import type { TimingPlan } from './timing-plan.js';

type Row = PlacedRow & AppliedRow;

const MOST_OF_A_KIND = 20;

function warningsIn(plan: TimingPlan, rows: Row[], words: RowWords): Diagnostic[] {
  const byKey = new Map(groupBy(rows, ({ key }) => key.toUpperCase()));
  return plan.outcome.flatMap((line, at, all) => {
    const [own = [], next = []] = [line, all[at + 1]].map((one) => byKey.get(one?.key.toUpperCase() ?? ''));
    const wordsToRead = ({ row, key, newWords }: Row): [string, string][] => {
      const languages = row.words.size > 0 ? [...row.words.keys()] : [...words.drafts.keys()];
      const kept = line.isPlaced ? languages.filter((language) => !newWords.has(language)) : [];
      return [
        ...newWords,
        ...kept.map((language): [string, string] => [language, words.held(row, plan, key, language).value]),
      ];
    };
    const hurries = own.flatMap((row) =>
      wordsToRead(row).flatMap(([language, text]) =>
        hurryOf(line, text).map((fault) => ({ ...fault, row, name: `${line.key} (${language})` })),
      ),
    );
    const mover = line.isPlaced ? own[0] : all[at + 1]?.isPlaced ? next[0] : undefined;
    // A script's line ends where the next one starts.
    const overlaps =
      mover && !hasScriptLines(plan.scene)
        ? overlapOf(line).map((fault) => ({ ...fault, row: mover, name: line.key }))
        : [];
    return [...hurries.slice(0, 1), ...overlaps].map(({ code, fault, name, row: { row } }): Diagnostic => {
      return {
        severity: 'WARNING',
        code,
        message: `${name} ${fault}`,
        file: row.place.file,
        line: row.place.line,
      };
    });
  });
}

/** The subtitle of an exported row may have been removed since, or given another key. */
function unshownIn({ outcome, scene }: TimingPlan, rows: Row[]): Diagnostic[] {
  const shown = new Set(outcome.map(({ key }) => key.toUpperCase()));
  return rows
    .filter(
      ({ key, newWords, origin }) =>
        newWords.size > 0 && origin.stamp?.startMs !== undefined && !shown.has(key.toUpperCase()),
    )
    .map(
      ({
        key,
        row: {
          place: { file, line },
        },
      }) => {
        const message = `${key} has its new words, but "${scene.name}" no longer shows it.`;
        return { severity: 'WARNING', code: 'LINE_NOT_SHOWN', message, file, line };
      },
    );
}

/** Of the lines that rows changed or moved, those that a player will not get to read. */
export function readingWarnings(rows: Row[], words: RowWords): Diagnostic[] {
  const all = groupBy(rows, ({ plan }) => plan).flatMap(([plan, own]) =>
    plan ? [...warningsIn(plan, own, words), ...unshownIn(plan, own)] : [],
  );
  return groupBy(all, ({ code }) => code).flatMap(([code, own]): Diagnostic[] => {
    const message = `The same goes for ${count(own.length - MOST_OF_A_KIND, 'more line')}.`;
    return own.length > MOST_OF_A_KIND
      ? [...own.slice(0, MOST_OF_A_KIND), { severity: 'WARNING', code, message }]
      : own;
  });
}
