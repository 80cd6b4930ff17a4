import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, shortened } from '../../../src/core/wording.js';
import type { MergeSide } from '../../../src/generated/editor/graphql.js';
import { Remarks } from '../ui/parts.js';
import type { Outcome } from './documents.js';

const MOST_LISTED = 200;

export const changesIn = ({ changed }: Outcome): string[] =>
  changed.flatMap(({ id, changes }) =>
    changes.map((change) => `${id.slice(id.indexOf('/') + 1)}: ${change}`),
  );

/** A conflict's choice is a field of the form, under its id. */
function Conflicts({ conflicts }: Pick<Outcome, 'conflicts'>): VNode {
  const [sides, setSides] = useState(new Map<string, MergeSide>());
  const chooseAll = (side: MergeSide) => () => setSides(new Map(conflicts.map(({ id }) => [id, side])));
  const option = (id: string, side: MergeSide, whose: string, value: string | null | undefined): VNode => (
    <label class="check">
      <input
        type="radio"
        required
        name={id}
        value={side}
        checked={sides.get(id) === side}
        onChange={() => setSides(new Map(sides).set(id, side))}
      />
      <span>
        <b>{whose}</b> {value ?? <i>nothing</i>}
      </span>
    </label>
  );
  return (
    <section class="sheet-part stack" aria-label="Conflicts">
      <h3>{count(conflicts.length, 'edit')} in the mod would be replaced</h3>
      <p class="row">
        <button type="button" onClick={chooseAll('A')}>
          Keep all of the mod’s
        </button>
        <button type="button" onClick={chooseAll('B')}>
          Take all of the file’s
        </button>
      </p>
      <div class="sheet-list stack">
        {conflicts.map(({ id, a, b }) => (
          <fieldset>
            <legend>{id}</legend>
            {option(id, 'A', 'Mod:', a)}
            {option(id, 'B', 'File:', b)}
          </fieldset>
        ))}
      </div>
    </section>
  );
}

const Listed = ({ title, children }: { title: string; children: VNode }): VNode => (
  <section class="sheet-part stack">
    <h3>{title}</h3>
    <div class="sheet-list" role="group" aria-label={title} tabIndex={0}>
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
export function Preview({ outcome }: { outcome: Outcome }): VNode {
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
      {outcome.conflicts.length > 0 && <Conflicts conflicts={outcome.conflicts} />}
      <Findings outcome={outcome} />
    </div>
  );
}
