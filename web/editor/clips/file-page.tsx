import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SetChoice } from '../../../src/animation/choose-set.js';
import { count } from '../../../src/core/wording.js';
import type { AnimationFileQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { revisionTitle } from '../../../src/render/revision-title.js';
import { editorAddress, siteAddress } from '../addresses.js';
import { mutate } from '../api.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { Card, Frame, Problem } from '../ui/parts.js';
import { CuttingRoom } from './cutting-room.js';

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
      }
      sets {
        index
        name
        keyTimeCount
      }
      revisions {
        ...Past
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

type AnimationFile = NonNullable<AnimationFileQuery['animationFile']>;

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
              aria-label={`Go back to revision ${past.number}`}
              onClick={() => task.run(() => mutate(REVERT, { id, revision, to: past.number }).then(onChange))}
            >
              Go back to this
            </button>
          )}
        </p>
      ))}
      <Problem text={task.error} />
    </Card>
  );
}

function SetMenu({ file, onChoice }: { file: AnimationFile; onChoice(choice: SetChoice): void }): VNode {
  return (
    <select
      aria-label="Set to split"
      value={file.suggestion?.setIndex ?? 'all'}
      onChange={({ currentTarget: { value } }) =>
        onChoice(value === 'all' ? { allSets: true } : { setIndex: Number(value) })
      }
    >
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
        {packageName === null ? 'This has no keys.' : 'An IFP holds its animations apart already.'}{' '}
        {scene && <a href={editorAddress('scene', scene.id)}>Edit its scene</a>}
      </p>
    </Card>
  );
}

export function FilePage({ id }: { id: string }): VNode {
  const [choice, setChoice] = useState<SetChoice>({});
  const { data, error, reload } = useQuery(FILE, { id, ...choice });
  const file = data?.animationFile;
  const onChange = (): void => {
    setChoice({});
    reload();
  };
  const suggestion = file?.suggestion?.clips.length ? file.suggestion : undefined;
  const history = file && !file.scene && <History file={file} onChange={onChange} />;
  return (
    <Frame
      title={id}
      site={siteAddress('file', id)}
      class="page two"
      tools={file?.suggestion && file.sets.length > 1 && <SetMenu file={file} onChoice={setChoice} />}
    >
      {!file && <Problem text={error ?? (data && `There is no animation file “${id}”.`)} />}
      {file && !suggestion && <NothingToSplit file={file} />}
      {file && suggestion ? (
        <CuttingRoom
          key={`${file.revision} ${suggestion.setIndex}`}
          file={file}
          suggestion={suggestion}
          onSplit={onChange}
        >
          {history}
        </CuttingRoom>
      ) : (
        history
      )}
    </Frame>
  );
}
