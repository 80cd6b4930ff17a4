import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count } from '../../../src/core/wording.js';
import type { AnimationFileQuery } from '../../../src/generated/editor/graphql.js';
import { useClock } from '../../player/hooks.js';
import { Player } from '../../player/player.js';
import { Screen } from '../../player/screen.js';
import { download } from '../api.js';
import { useTask } from '../ui/hooks.js';
import { Card, Problem, type Remark, Remarks } from '../ui/parts.js';
import { downloadGlb, TextureButton, type Textures } from './glb.js';
import { useTexturedStage } from './textures.js';

export type AnimationFile = NonNullable<AnimationFileQuery['animationFile']>;

interface SetListProps {
  file: AnimationFile;
  textures: Textures;
  onShow(setIndex: number): void;
  onCut(setIndex: number): void;
  /** Takes back the edit that made these sets, if one did. The list that they were split by is then there again. */
  onUnsplit?: () => Promise<unknown>;
  /** What stands under the picture. */
  children: ComponentChildren;
}

/** A file whose sets are clips already. They are played and downloaded as they are. */
export function SetList({ file, textures, onShow, onCut, onUnsplit, children }: SetListProps): VNode {
  const { id, sets, suggestion } = file;
  const task = useTask();
  const [warnings, setWarnings] = useState<Remark[]>([]);
  const [stage, problems] = useTexturedStage(suggestion?.stageUrl ?? null, textures.files);
  const clock = useClock(stage.value?.durationMs ?? 0);
  const [plays, setPlays] = useState(0);
  // A set that has to be fetched starts again when it arrives.
  useEffect(() => {
    if (plays === 0) return;
    clock.seek(0);
    clock.play();
  }, [plays, stage.value]);
  const play = (index: number): void => {
    onShow(index);
    setPlays(plays + 1);
  };
  return (
    <>
      <div class="stack">
        <section class="cutting-room screen stack" aria-label="Motion">
          <Player clock={clock}>
            <Screen clock={clock} stage={stage} />
          </Player>
          <Remarks remarks={problems.map((message) => ({ message }))} />
        </section>
        {children}
      </div>
      <Card title="The file’s clips">
        {sets.map(({ index, name: own, keyTimeCount }) => {
          const name = own ?? `Set ${index}`;
          return (
            <p class="row set" aria-current={index === suggestion?.setIndex}>
              <b>{name}</b> <small>{count(keyTimeCount ?? 0, 'key')}</small>
              <button aria-label={`Play ${name}`} disabled={!keyTimeCount} onClick={() => play(index)}>
                Play
              </button>
              <button aria-label={`Split ${name}`} disabled={!keyTimeCount} onClick={() => onCut(index)}>
                Split
              </button>
            </p>
          );
        })}
        <div class="row">
          <TextureButton textures={textures} />
        </div>
        <p class="row">
          <button class="primary" onClick={() => task.run(() => downloadGlb(id, textures).then(setWarnings))}>
            Download .glb
          </button>
          <button onClick={() => download('', new URL(file.file.url ?? ''))}>Download .x</button>
          {onUnsplit && <button onClick={() => task.run(onUnsplit)}>Undo the last change</button>}
        </p>
        <Problem text={task.error} />
        <Remarks remarks={warnings} />
      </Card>
    </>
  );
}
