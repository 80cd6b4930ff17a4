import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { SetChoice } from '../../../src/animation/choose-set.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { downloadFile, mutate } from '../api.js';
import { Field, numberIn } from '../ui/field.js';
import { useTask } from '../ui/hooks.js';
import { Card, Problem, type Remark, Remarks } from '../ui/parts.js';
import { downloadGlb, TextureButton, type Textures } from './glb.js';
import type { Plan, Planning } from './plan.js';

const SPLIT = graphql(`
  mutation SplitSets($input: AnimationSetSplitInput!, $revision: Int!, $dryRun: Boolean!) {
    result: animationSetSplit(input: $input, expectedRevision: $revision, dryRun: $dryRun) {
      files @include(if: $dryRun) {
        name
        base64
      }
      warnings {
        code
        message
      }
      userErrors {
        code
        message
      }
    }
  }
`);

interface SplitCardProps extends Planning {
  file: { id: string; revision: number };
  choice: SetChoice;
  textures: Textures;
  onSplit(): void;
}

export function SplitCard({ file, choice, textures, plan, change, onSplit }: SplitCardProps): VNode {
  const { id, revision } = file;
  const task = useTask();
  const [warnings, setWarnings] = useState<Remark[]>([]);
  const latest = useRef(plan);
  latest.current = plan;

  const toX = async (wanted: Plan, dryRun: boolean): Promise<void> => {
    const result = await mutate(SPLIT, { input: { ...choice, ...wanted, fileId: id }, revision, dryRun });
    setWarnings(result.warnings);
    if (dryRun) result.files?.forEach(downloadFile);
    else onSplit();
  };
  const toGlb = async ({ fps, ...cut }: Plan): Promise<void> => {
    const split = cut.clips.length > 0 ? { ...choice, ...cut } : undefined;
    setWarnings(await downloadGlb(id, textures, { fps, split }));
  };
  /**
   * The field that is being typed in is left only on the click. On the press, its message could come or go, and move the
   * button from under the pointer.
   */
  const button = (label: string, work: (wanted: Plan) => Promise<void>, kind?: string): VNode => (
    <button
      class={kind}
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ currentTarget }) =>
        task.run(async () => {
          currentTarget.focus();
          await new Promise((drawn) => setTimeout(drawn));
          const refused = document.querySelector<HTMLElement>('[aria-invalid=true]');
          if (!refused) return work(latest.current);
          refused.focus();
          throw new Error('A field is marked in red. Mend it, or press Esc in it, and then try again.');
        })
      }
    >
      {label}
    </button>
  );
  const tick = (name: 'clamp' | 'keepSource', label: string): VNode => (
    <label class="check">
      <input type="checkbox" checked={plan[name]} onChange={() => change({ [name]: !plan[name] })} />
      {label}
    </label>
  );
  return (
    <Card title="Split">
      <div class="row">
        <Field
          label="Keys a second (empty: as the file has it)"
          value={plan.fps ?? ''}
          save={(typed) =>
            Promise.resolve(change({ fps: typed.trim() ? numberIn(typed, { isWhole: true }) : undefined }))
          }
        />
        <TextureButton textures={textures} />
      </div>
      {tick('clamp', 'End a clip that is too long at the last key')}
      {tick('keepSource', 'Keep the long set too')}
      <p class="row">
        {button('Download .glb', toGlb, 'primary')}
        {button('Download .x', (wanted) => toX(wanted, true))}
        {button('Split it in the catalog', (wanted) => toX(wanted, false))}
      </p>
      <Problem text={task.error} />
      <Remarks remarks={warnings} />
    </Card>
  );
}
