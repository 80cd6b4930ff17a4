import type { VNode } from 'preact';
import { count, shortened } from '../../../src/core/wording.js';
import { Conflicts } from '../mods/conflicts.js';
import { Remarks } from '../ui/parts.js';
import type { Outcome } from './documents.js';

const MOST_LISTED = 200;

export const changesIn = ({ changed }: Outcome): string[] =>
  changed.flatMap(({ id, changes }) =>
    changes.map((change) => `${id.slice(id.indexOf('/') + 1)}: ${change}`),
  );

const Listed = ({ title, children }: { title: string; children: VNode }): VNode => (
  <section class="sheet-part stack">
    <h3>{title}</h3>
    <div class="sheet-list stack" role="group" aria-label={title} tabIndex={0}>
      {children}
    </div>
  </section>
);

/** The bad rows, and what else there is to know. */
export function Findings({ outcome }: { outcome: Outcome }): VNode {
  const { skipped, skippedRows, cellsLeft } = outcome;
  const warnings = outcome.warnings.filter(({ code }) => code !== 'CELLS_LEFT');
  return (
    <>
      {skippedRows > 0 && (
        <Listed title={`${count(skippedRows, 'bad row')} left out`}>
          <Remarks remarks={skipped} />
        </Listed>
      )}
      {warnings.length > 0 && (
        <Listed title={count(warnings.length, 'warning')}>
          <Remarks remarks={warnings} />
        </Listed>
      )}
      {cellsLeft > 0 && (
        <p class="muted">
          The mod keeps its own version of {count(cellsLeft, 'cell')} that nobody changed in the file. To
          bring those in too, tick “Take every cell” under “Options”.
        </p>
      )}
    </>
  );
}

/** What a sheet would do, apart from its conflicts, and then those. */
export function Preview({ collection, outcome }: { collection: string; outcome: Outcome }): VNode {
  const { conflicts } = outcome;
  const changes = changesIn(outcome);
  return (
    <div class="sheet-preview stack">
      {changes.length > 0 && (
        <Listed title={count(changes.length, 'change')}>
          <ul>
            {shortened(changes, MOST_LISTED).map((change) => (
              <li>{change}</li>
            ))}
          </ul>
        </Listed>
      )}
      {conflicts.length > 0 && (
        <Listed title={`${count(conflicts.length, 'edit')} in the mod would be replaced`}>
          <Conflicts isBaseUnknown {...{ collection, conflicts }} names={{ A: 'the mod', B: 'the file' }} />
        </Listed>
      )}
      <Findings outcome={outcome} />
    </div>
  );
}
