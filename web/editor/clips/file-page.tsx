import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SetChoice } from '../../../src/animation/choose-set.js';
import { count } from '../../../src/core/wording.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { revisionTitle } from '../../../src/render/revision-title.js';
import { editorAddress, siteAddress } from '../addresses.js';
import { mutate } from '../api.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { Card, Frame, Problem } from '../ui/parts.js';
import { CuttingRoom } from './cutting-room.js';
import type { Textures } from './glb.js';
import { type AnimationFile, SetList } from './set-list.js';

const FILE = graphql(`
  query AnimationFile($id: ID!, $setIndex: Int, $allSets: Boolean) {
    animationFile(id: $id) {
      id
      revision
      packageName
      scene {
        id
      }
      file {
        url
        sha256
      }
      sets {
        index
        name
        keyTimeCount
      }
      revisions {
        number
        kind
        summary
      }
      suggestion(setIndex: $setIndex, allSets: $allSets) {
        ...Suggestion
      }
    }
  }

  fragment Suggestion on ClipSuggestion {
    setIndex
    allSets
    stageUrl
    clips {
      name
      from
      to
      toTick
    }
    motion(samples: 500) {
      keyPosition
      tick
      amount
      isJump
    }
  }
`);
const REVERT = graphql(`
  mutation RevertFile($id: ID!, $to: Int!, $revision: Int!) {
    result: animationFileRevert(id: $id, toRevision: $to, expectedRevision: $revision) {
      userErrors {
        code
        message
      }
    }
  }
`);

function History({ file, onChange }: { file: AnimationFile; onChange(): void }): VNode {
  const { id, revision, revisions } = file;
  const task = useTask();
  return (
    <Card title="History">
      {revisions.map((past) => (
        <p class="row">
          {past.number}. {revisionTitle(past.summary)}
          {past.number === revision ? (
            <a href={file.file.url ?? undefined}>Download it</a>
          ) : (
            <button
              onClick={() => task.run(() => mutate(REVERT, { id, revision, to: past.number }).then(onChange))}
            >
              Go back to revision {past.number}
            </button>
          )}
        </p>
      ))}
      <Problem text={task.error} />
    </Card>
  );
}

/** Which sets the page shows, and whether it cuts them or lists them. With no task, the file decides. */
interface Choice extends SetChoice {
  task?: 'cut' | 'list';
}

function SetMenu({
  file,
  isListed,
  onChoice,
}: {
  file: AnimationFile;
  isListed: boolean;
  onChoice(choice: Choice): void;
}): VNode {
  return (
    <select
      aria-label="Set to split"
      value={isListed ? 'list' : (file.suggestion?.setIndex ?? 'all')}
      onChange={({ currentTarget: { value } }) =>
        onChoice(
          value === 'list'
            ? { task: 'list' }
            : { task: 'cut', ...(value === 'all' ? { allSets: true } : { setIndex: Number(value) }) },
        )
      }
    >
      <option value="list">None: list the sets as they are</option>
      <option value="all">All sets together</option>
      {file.sets.map(({ index, name, keyTimeCount }) => (
        <option value={index}>
          {name ?? `Set ${index}`} ({count(keyTimeCount ?? 0, 'key')})
        </option>
      ))}
    </select>
  );
}

function NothingToSplit({ file: { packageName, scene } }: { file: AnimationFile }): VNode {
  return (
    <Card title="Nothing to split">
      <p>
        {packageName === null
          ? 'This has no animation keys.'
          : 'The animations of an IFP are separate already.'}{' '}
        {scene && <a href={editorAddress('scene', scene.id)}>Edit its scene</a>}
      </p>
    </Card>
  );
}

export function FilePage({ id }: { id: string }): VNode {
  const [{ task, ...choice }, setChoice] = useState<Choice>({});
  const [given, setGiven] = useState<File[]>([]);
  const textures: Textures = {
    files: given,
    add: (files) =>
      setGiven([...files, ...given.filter((old) => !files.some(({ name }) => name === old.name))]),
  };
  const { data, error, reload } = useQuery(FILE, { id, ...choice });
  const file = data?.animationFile;
  const onChange = (): void => {
    setChoice({});
    reload();
  };
  if (!file)
    return (
      <Frame title={id}>
        <Problem text={error ?? (data && `There is no animation file “${id}”.`)} />
      </Frame>
    );

  const { revision, sets } = file;
  const suggestion = file.suggestion?.clips.length ? file.suggestion : undefined;
  const isEdited = file.revisions[0]?.kind === 'EDIT';
  const isListed = task ? task === 'list' : isEdited || (sets.length > 1 && !suggestion?.allSets);
  const history = !file.scene && <History file={file} onChange={onChange} />;
  return (
    <Frame
      title={id}
      site={siteAddress('file', id)}
      class="page two"
      tools={
        file.suggestion &&
        (sets.length > 1 || isEdited) && <SetMenu file={file} isListed={isListed} onChoice={setChoice} />
      }
    >
      {!suggestion ? (
        [<NothingToSplit file={file} />, history]
      ) : isListed ? (
        <SetList
          key={revision}
          file={file}
          textures={textures}
          onShow={(setIndex) => setChoice({ task: 'list', setIndex })}
          onCut={(setIndex) => setChoice({ task: 'cut', setIndex })}
          onUnsplit={
            isEdited ? () => mutate(REVERT, { id, revision, to: revision - 1 }).then(onChange) : undefined
          }
        >
          {history}
        </SetList>
      ) : (
        <CuttingRoom
          key={`${revision} ${suggestion.setIndex}`}
          file={file}
          textures={textures}
          suggestion={suggestion}
          onSplit={onChange}
        >
          {history}
        </CuttingRoom>
      )}
    </Frame>
  );
}
