import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SetChoice } from '../../../src/animation/choose-set.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { downloadFile, fileInputOf, mutate, request } from '../api.js';
import { Field, numberIn } from '../ui/field.js';
import { useTask } from '../ui/hooks.js';
import { Card, FileButton, Problem, type Remark, Remarks } from '../ui/parts.js';
import type { Planning } from './plan.js';

const SPLIT = graphql(`
  mutation SplitSets($input: AnimationSetSplitInput!, $revision: Int!, $dryRun: Boolean!) {
    result: animationSetSplit(input: $input, expectedRevision: $revision, dryRun: $dryRun) {
      files @include(if: $dryRun) {
        name
        base64
      }
      warnings {
        message
      }
      userErrors {
        code
        message
      }
    }
  }
`);
const SPLIT_TO_GLB = graphql(`
  query SplitToGlb($id: ID!, $split: GlbSplitInput, $fps: Int, $textures: [FileInput!]) {
    animationFile(id: $id) {
      glb(split: $split, fps: $fps, textures: $textures) {
        file {
          name
          base64
        }
        warnings {
          message
        }
      }
    }
  }
`);

interface SplitCardProps extends Planning {
  file: { id: string; revision: number };
  choice: SetChoice;
  onSplit(): void;
}

export function SplitCard({ file: { id, revision }, choice, plan, change, onSplit }: SplitCardProps): VNode {
  const task = useTask();
  const [textures, setTextures] = useState<File[]>([]);
  const [warnings, setWarnings] = useState<Remark[]>([]);
  const { fps, ...cut } = plan;
  const split = { ...choice, ...cut };

  const toX = async (dryRun: boolean): Promise<void> => {
    const result = await mutate(SPLIT, { input: { ...split, fps, fileId: id }, revision, dryRun });
    setWarnings(result.warnings);
    if (dryRun) result.files?.forEach(downloadFile);
    else onSplit();
  };
  const toGlb = async (): Promise<void> => {
    const { animationFile } = await request(SPLIT_TO_GLB, {
      id,
      fps,
      split: plan.clips.length > 0 ? split : null,
      textures: await Promise.all(textures.map(fileInputOf)),
    });
    setWarnings(animationFile?.glb?.warnings ?? []);
    if (animationFile?.glb) downloadFile(animationFile.glb.file);
  };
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
          value={fps ?? ''}
          save={(typed) =>
            Promise.resolve(change({ fps: typed.trim() ? numberIn(typed, { isWhole: true }) : undefined }))
          }
        />
        <FileButton isMultiple accept=".png,.jpg,.jpeg,.bmp,.tga,.dds" onFiles={setTextures}>
          Textures for the .glb
        </FileButton>
        <small>{textures.map(({ name }) => name).join(', ')}</small>
      </div>
      {tick('clamp', 'End a clip that is too long at the last key')}
      {tick('keepSource', 'Keep the long set too')}
      <p class="row">
        <button class="primary" onClick={() => task.run(toGlb)}>
          Download .glb
        </button>
        <button onClick={() => task.run(() => toX(true))}>Download .x</button>
        <button onClick={() => task.run(() => toX(false))}>Split it in the catalog</button>
      </p>
      <Problem text={task.error} />
      <Remarks remarks={warnings} />
    </Card>
  );
}
