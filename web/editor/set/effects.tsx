import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CLASSIC } from '../../../src/formats/classic-cut/records.js';
import { castOf } from '../../../src/scenes/cast.js';
import { rowsOfKind } from '../../../src/scenes/records.js';
import { offsetOf } from '../../../src/scenes/set.js';
import { ZERO } from '../../../src/stage/view.js';
import { EditButton } from '../inspector/edit-fields.js';
import { useTask } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import { rounded } from './edits.js';

const UP = { x: 0, y: 0, z: 1 };

/** Chooses each `peffect` row's effect from the game's. The Records tab has the rest of a row. */
export function Effects({ names }: { names: string[] }): VNode | null {
  const { scene, session, clock, selection } = useEditor();
  const [chosen, setChosen] = useState('');
  const task = useTask();
  const rows = rowsOfKind(scene, CLASSIC.peffect).map(({ values }) => values);
  const store = (changed: typeof rows): void =>
    task.run(() => session.perform({ edits: [{ particleEffectsSet: { rows: changed } }] }));
  const options = names.toSorted((a, b) => a.localeCompare(b)).map((name) => <option>{name}</option>);
  const point = selection.picked?.spot?.point;
  const add = (): void => {
    const position = rounded(point ?? offsetOf(scene) ?? ZERO);
    store([
      ...rows,
      {
        name: chosen,
        startMs: Math.round(clock.timeMs),
        durationMs: -1,
        object: 0,
        bone: '0',
        position,
        direction: UP,
      },
    ]);
  };
  return names.length === 0 ? null : (
    <section class="stack" aria-label="Effects">
      <h3>Effects</h3>
      {rows.map((row, index) => (
        <div class="row">
          <select
            aria-label={`Effect ${index + 1}`}
            value={row.name}
            onChange={({ currentTarget }) => store(rows.with(index, { ...row, name: currentTarget.value }))}
          >
            {!names.includes(row.name) && <option>{row.name}</option>}
            {options}
          </select>
          <span class="muted">
            {castOf(scene).find(({ subject }) => subject === row.object - 1)?.model ?? 'in the world'}
          </span>
          <EditButton
            edits={() => [{ particleEffectsSet: { rows: rows.toSpliced(index, 1) } }]}
            label={`Remove effect ${index + 1}`}
          >
            ✕
          </EditButton>
        </div>
      ))}
      <div class="row">
        <select
          aria-label="New effect"
          value={chosen}
          onChange={({ currentTarget }) => setChosen(currentTarget.value)}
        >
          <option value="">Choose an effect</option>
          {options}
        </select>
        <button disabled={!chosen} onClick={add}>
          Add the effect
        </button>
      </div>
      <p class="muted">
        It starts at the playhead,{' '}
        {point ? 'where you clicked' : 'at the scene’s offset or where you click in the picture'}. The Records
        tab sets its length, or fixes it to an actor.
      </p>
      <Problem text={task.error} />
    </section>
  );
}
