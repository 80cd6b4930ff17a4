import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { base64ToUint8Array, uint8ArrayToBase64 } from 'uint8array-extras';
import { skeletonInWords, VERDICTS } from '../../src/render/model-fit.js';
import type {
  TryModelData,
  TryModelQuery,
  TryModelQueryVariables,
} from '../../src/site/components/try-model.js';
import { unpackStage } from '../../src/stage/transfer.js';
import { useClock } from '../player/hooks.js';
import { useLoad } from '../player/load.js';
import { Player } from '../player/player.js';
import { Gaps, Screen } from '../player/screen.js';
import { useSet } from '../player/set.js';
import { dataOf } from './dom.js';

type Fit = TryModelQuery['modelFit'];

const BADGES = { FITS: '', FLAWED: 'warning', BREAKS: 'error', UNTRIED: 'warning' };

const inputOf = async (file: File): Promise<TryModelQueryVariables['file']> => ({
  name: file.name,
  base64: uint8ArrayToBase64(new Uint8Array(await file.arrayBuffer())),
});

/** With a scene's id, its stage comes too. */
async function fitOf({ model, query }: TryModelData, files: File[], scene = ''): Promise<Fit> {
  const [dffs, txds] = [/\.dff$/i, /\.txd$/i].map((ending) => files.filter(({ name }) => ending.test(name)));
  const [dff, txd] = [dffs?.[0], txds?.[0]];
  if (!dff || files.length > (txd ? 2 : 1))
    throw new Error('Give one .dff file, with its .txd if it has one.');
  const variables: TryModelQueryVariables = {
    file: await inputOf(dff),
    textures: txd && (await inputOf(txd)),
    as: model,
    scene,
  };
  const response = await fetch('/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = (await response.json()) as { data?: TryModelQuery; errors?: Error[] };
  if (data && !errors) return data.modelFit;
  throw new Error(errors?.map(({ message }) => message).join(' '));
}

function Trial({
  data,
  files,
  scene,
}: {
  data: TryModelData;
  files: File[];
  scene: Fit['scenes'][number]['scene'];
}): VNode {
  const stage = useLoad('The scene', scene.id, async () => {
    const packed = new Blob([base64ToUint8Array((await fitOf(data, files, scene.id)).stage ?? '')]);
    const plain = new Response(packed.stream().pipeThrough(new DecompressionStream('gzip')));
    return unpackStage(new Uint8Array(await plain.arrayBuffer()));
  });
  const set = useSet(scene.stageUrl, stage.value);
  const clock = useClock(stage.value?.durationMs ?? 0);
  return (
    <div>
      <Player clock={clock} shots={stage.value?.camera.shots}>
        <Screen clock={clock} stage={stage} set={set} title={scene.id} />
      </Player>
      <Gaps stages={[stage]} />
    </div>
  );
}

function Verdicts({ data, files }: { data: TryModelData; files: File[] }): VNode {
  const { value: fit, problem } = useLoad('The model', 'once', () => fitOf(data, files));
  const [chosen, choose] = useState<string>();
  if (!fit) return <p role={problem ? 'alert' : 'status'}>{problem ?? 'Trying it…'}</p>;
  const playable = fit.scenes.flatMap(({ scene }) => (scene.stageUrl ? [scene] : []));
  const shown = playable.find(({ id }) => id === chosen) ?? playable[0];
  return (
    <>
      <p role="status">
        {files.map(({ name }) => name).join(' with ')}: {skeletonInWords(fit)}.{' '}
        {fit.diagnostics.map(({ message }) => message).join(' ')}
      </p>
      <div class="trial">
        {shown && <Trial key={shown.id} data={data} files={files} scene={shown} />}
        <ul aria-label="Verdicts">
          {fit.scenes.map(({ scene: { id, stageUrl }, verdict, misfits }) => (
            <li>
              <button aria-pressed={id === shown?.id} disabled={!stageUrl} onClick={() => choose(id)}>
                {id}
              </button>{' '}
              <span class={`badge ${BADGES[verdict]}`}>{VERDICTS[verdict]}</span>
              {misfits.map(({ message }) => (
                <p class="muted">{message}</p>
              ))}
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

function TryModel({ data }: { data: TryModelData }): VNode {
  const [{ files, round }, setDropped] = useState({ files: [] as File[], round: 0 });
  const take = (list?: FileList | null): void => setDropped({ files: [...(list ?? [])], round: round + 1 });
  return (
    <>
      <label
        class="drop"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          take(event.dataTransfer?.files);
        }}
      >
        Drop a .dff here, with its .txd, to see it play in each scene in place of {data.model}.{' '}
        <input
          type="file"
          multiple
          accept=".dff,.txd"
          onChange={({ currentTarget }) => {
            take(currentTarget.files);
            // The same files can then be chosen again, once they have been mended.
            currentTarget.value = '';
          }}
        />
      </label>
      {files.length > 0 && <Verdicts key={round} data={data} files={files} />}
    </>
  );
}

export function enhanceTryModel(element: HTMLElement): void {
  render(<TryModel data={dataOf(element, 'tryModel')} />, element);
}
