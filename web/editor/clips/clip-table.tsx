import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Clip } from '../../../src/animation/split-options.js';
import type { ClipUnit } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { fileInputOf, request } from '../api.js';
import { ActionButton } from '../ui/action.js';
import { asUnicode } from '../ui/encoding.js';
import { Field, numberIn } from '../ui/field.js';
import { useTask } from '../ui/hooks.js';
import { Card, FileButton, Problem } from '../ui/parts.js';
import type { KeyScale } from './key-scale.js';
import { freeClipName, type Planning, UNDO } from './plan.js';

const CLIP_LIST = graphql(`
  query ClipList($file: FileInput!) {
    clipList(file: $file) {
      clips {
        name
        from
        to
      }
      unit
      fps
    }
  }
`);

const UNITS: Record<ClipUnit, string> = {
  KEY: 'keys, from 1',
  FRAME: 'frames, from 0',
  TICK: 'ticks, as in Luanti',
};

interface ClipTableProps extends Planning {
  scale: KeyScale;
  selected: number | undefined;
  onPlay(index: number): void;
}

export function ClipTable({ plan, change, undo, scale, selected, onPlay }: ClipTableProps): VNode {
  const { clips, unit } = plan;
  const task = useTask();
  const set = (index: number, clip: Clip): Promise<void> =>
    Promise.resolve(change({ clips: clips.with(index, clip) }));
  const add = (): void =>
    change({
      clips: [
        ...clips,
        { name: freeClipName(clips), from: scale.valueOf(1), to: scale.valueOf(scale.lastKey) },
      ],
    });
  // What the clips were before their unit was changed, for as long as nothing else has changed.
  const [recount, setRecount] = useState<{ before: Clip[]; after: Clip[]; isEstimate: boolean }>();
  const countIn = (next: ClipUnit): void => {
    const convert = (value: number): number => scale.inUnit(next).valueOf(scale.keyOf(value));
    const after = clips.map(({ name, from, to }) => ({ name, from: convert(from), to: convert(to) }));
    change({ unit: next, clips: after });
    setRecount({ before: clips, after, isEstimate: !scale.isExact && [unit, next].includes('TICK') });
  };
  const load = async (file: File): Promise<void> => {
    const readable = await asUnicode(file);
    if (!readable) return;
    const { clipList } = await request(CLIP_LIST, { file: await fileInputOf(readable) });
    change({
      clips: clipList.clips,
      unit: clipList.unit ?? unit,
      fps: Math.round(clipList.fps ?? 0) || plan.fps,
    });
  };
  return (
    <Card title="Clips">
      {clips.map((clip, index) => (
        <div class="clip" role="group" aria-label={`Clip ${index + 1}`} aria-current={index === selected}>
          <Field label="Name" value={clip.name} save={(name) => set(index, { ...clip, name: name.trim() })} />
          {(['from', 'to'] as const).map((end) => (
            <Field
              label={end === 'from' ? 'From' : 'To'}
              value={clip[end]}
              save={(typed) => set(index, { ...clip, [end]: numberIn(typed, { isWhole: true }) })}
            />
          ))}
          <button aria-label={`Play ${clip.name}`} onClick={() => onPlay(index)}>
            Play
          </button>
          <button
            aria-label={`Remove ${clip.name}`}
            onClick={() => change({ clips: clips.toSpliced(index, 1) })}
          >
            ✕
          </button>
        </div>
      ))}
      <div class="row">
        <button onClick={add}>Add a clip</button>
        <FileButton accept=".txt,.csv,.tsv,.json,.lua,.xml" onFiles={([file]) => task.run(() => load(file))}>
          Load a clip list
        </FileButton>
        <ActionButton action={UNDO} on={{ undo }} />
        <label>
          The numbers count
          <select value={unit} onChange={({ currentTarget }) => countIn(currentTarget.value as ClipUnit)}>
            {Object.entries(UNITS).map(([value, label]) => (
              <option value={value}>{label}</option>
            ))}
          </select>
        </label>
      </div>
      {recount?.after === clips && (
        <p class="row" role="status">
          The numbers were converted to the nearest key
          {recount.isEstimate && ', taking the keys to be evenly spaced'}.
          <button onClick={() => change({ clips: recount.before })}>Keep the old numbers</button>
        </p>
      )}
      <Problem text={task.error} />
    </Card>
  );
}
