import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { graphql } from '../../../src/generated/editor/index.js';
import { clock as clockText } from '../../../src/render/clock.js';
import { findableWords, startsAll, typedWords } from '../../../src/render/search-words.js';
import { editorAddress, siteAddress } from '../addresses.js';
import { mutate } from '../api.js';
import { FontCard } from '../fonts/font-card.js';
import { History } from '../history.js';
import { askForNewScene } from '../scenes/lifecycle.js';
import { LinesCard } from '../sheets/lines-card.js';
import { ask } from '../ui/dialogs.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { Card, Problem, Frame } from '../ui/parts.js';
import { UNDO } from '../workspace/documents.js';
import { Changes, GameConflicts } from './changes.js';
import { Downloads } from './downloads.js';
import { MergeCard } from './merge.js';
import { DropZone } from './upload.js';

const MOD = graphql(`
  query Mod($name: String!) {
    collection(name: $name) {
      name
      base
      game
      languages
      fonts {
        language
        map
      }
    }
    collections {
      name
      base
    }
    deletedScenes
    animationFiles(filter: { collection: $name, nameContains: ".x" }, first: 500) {
      nodes {
        id
      }
    }
  }
`);
const SCENES = graphql(`
  query ModScenes($name: String!) {
    scenes(filter: { collection: $name, inherited: true, hasFiles: true }, first: 500) {
      totalCount
      nodes {
        id
        name
        mission
        description
        durationMs
      }
    }
  }
`);
const REMOVE = graphql(`
  mutation RemoveCollection($name: String!) {
    result: collectionRemove(collection: $name) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);

function SceneList({ name, isMod }: { name: string; isMod: boolean }): VNode {
  const { data, error } = useQuery(SCENES, { name });
  const [typed, setTyped] = useState('');
  const words = typedWords(typed);
  const scenes =
    data?.scenes.nodes.filter(({ name: title, mission, description }) =>
      startsAll(findableWords('SCENE', { title, detail: description, alsoKnownAs: mission }), words),
    ) ?? [];
  return (
    <Card title="Open a scene">
      <p class="row">
        <input
          type="search"
          aria-label="Find a scene"
          placeholder="Name, mission or description"
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        {isMod && <button onClick={() => void askForNewScene(name)}>New scene…</button>}
      </p>
      <Problem text={error} />
      {data && scenes.length === 0 && <p class="muted">No scene with files{typed && ' matches'}.</p>}
      <ul class="scene-list">
        {scenes.map(({ id, name: own, mission, description, durationMs }) => (
          <li>
            <a class="name" href={editorAddress('scene', id)}>
              {own}
            </a>{' '}
            <small>
              {[durationMs && clockText(durationMs), mission ?? description].filter(Boolean).join(' · ')}
            </small>
          </li>
        ))}
      </ul>
      {data && data.scenes.totalCount > data.scenes.nodes.length && (
        <p class="muted">These are the first {data.scenes.nodes.length}. Open the others from the site.</p>
      )}
    </Card>
  );
}

/** A mod, a game, or the files of no game. */
export function ModPage({ name }: { name: string }): VNode {
  const { data, error, reload } = useQuery(MOD, { name });
  const [round, setRound] = useState(0);
  const onChange = (): void => {
    reload();
    setRound((count) => count + 1);
  };
  const { collection, collections = [], deletedScenes = [], animationFiles } = data ?? {};
  const undoing = useTask();
  const undo = (number: number): void => undoing.run(() => mutate(UNDO, { number }).then(onChange));
  const remove = (): void =>
    void ask({
      title: `Remove “${name}”?`,
      action: 'Remove it',
      body: (
        <p>It leaves the catalog with all its scenes and lines. The editor’s first page can bring it back.</p>
      ),
      answer: () => mutate(REMOVE, { name }).then(() => location.assign('/edit/')),
    });
  if (!collection)
    return (
      <Frame title={name}>
        <Problem text={error ?? (data && `There is no game or mod “${name}”.`)} />
      </Frame>
    );
  const { base, game } = collection;
  const others = collections.flatMap((other) =>
    other.base === base && other.name !== collection.name ? [other.name] : [],
  );
  return (
    <Frame
      title={base ? `${name}, a mod of ${base}` : name}
      site={siteAddress('collection', name)}
      class="page two"
    >
      <div class="stack" key={round}>
        {base && <GameConflicts mod={collection.name} onChange={onChange} />}
        {base && (
          <Changes
            mod={collection.name}
            game={base}
            deleted={deletedScenes.filter((id) => id.startsWith(`${collection.name}/`))}
            onChange={onChange}
          />
        )}
        {game && <SceneList name={name} isMod={base !== null} />}
        {animationFiles?.nodes.length ? (
          <Card title="Animation files">
            <ul class="scene-list">
              {animationFiles.nodes.map(({ id }) => (
                <li>
                  <a href={editorAddress('file', id)}>{id}</a>
                </li>
              ))}
            </ul>
          </Card>
        ) : null}
        <Card title="History">
          <Problem text={undoing.error} />
          <History collection={collection.name} round={round} undo={undo} />
        </Card>
      </div>
      <div class="stack">
        {base && <Downloads collection={collection.name} game={collection.game} />}
        <FontCard key={round} {...collection} collection={collection.name} onChange={onChange} />
        {game && (
          <LinesCard collection={collection.name} isMod={base !== null} round={round} onChange={onChange} />
        )}
        {(base ?? !game) && (
          <Card title="Add files">
            <DropZone
              hint={`Drop files, archives, a folder or a ZIP here, to put them into “${name}”.`}
              target={() => ({ into: name })}
              onDone={onChange}
            />
          </Card>
        )}
        {base && (
          <MergeCard
            mod={collection.name}
            game={base}
            others={others}
            taken={collections.map((each) => each.name)}
            onChange={onChange}
          />
        )}
        {base && (
          <p>
            <button onClick={remove}>Remove this mod…</button>
          </p>
        )}
      </div>
    </Frame>
  );
}
