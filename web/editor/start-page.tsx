import type { VNode } from 'preact';
import { GAMES } from '../../src/core/game.js';
import { count } from '../../src/core/wording.js';
import { graphql } from '../../src/generated/editor/index.js';
import { editorAddress } from './addresses.js';
import { mutate } from './api.js';
import { CREATE_MOD, collectionNameOf } from './mods/choose-mod.js';
import { DropZone } from './mods/upload.js';
import { ask, typedIn } from './ui/dialogs.js';
import { useQuery } from './ui/hooks.js';
import { Frame, Problem, Card } from './ui/parts.js';

const START = graphql(`
  query Start {
    collections {
      name
      base
      game
      isDemo
      animationFileCount
      scenes(filter: { hasFiles: true }) {
        totalCount
      }
    }
    removedCollections {
      id
      name
      removedAt
    }
  }
`);
const RESTORE = graphql(`
  mutation RestoreCollection($id: String!, $name: String) {
    result: collectionRestore(collection: $id, name: $name) {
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

export function StartPage(): VNode {
  const { data, error, reload } = useQuery(START, {});
  const { collections = [], removedCollections = [] } = data ?? {};
  const own = collections.filter(
    ({ base, scenes, animationFileCount }) => !base && scenes.totalCount + animationFileCount > 0,
  );
  const newMod = (game: string): void =>
    void ask({
      title: `A new mod of “${game}”`,
      action: 'Make it',
      body: (
        <label>
          Name
          <input name="name" required autocomplete="off" />
        </label>
      ),
      answer: async (form) =>
        location.assign(
          editorAddress(
            'mod',
            (await mutate(CREATE_MOD, { game, name: collectionNameOf(typedIn(form, 'name')) })).collection
              ?.name ?? '',
          ),
        ),
    });
  const restore = (id: string, name: string): void =>
    void ask({
      title: `Bring “${name}” back`,
      action: 'Restore',
      body: (
        <label>
          Under the name
          <input name="name" defaultValue={name} required />
        </label>
      ),
      answer: (form) => mutate(RESTORE, { id, name: collectionNameOf(typedIn(form, 'name')) }).then(reload),
    });
  return (
    <Frame title="Games and mods" class="page two">
      <div class="stack">
        <Problem text={error} />
        {own.map(({ name, game, isDemo, scenes, animationFileCount }) => (
          <Card title={`${game ? GAMES[game].title : 'DirectX files'}${isDemo ? ' demo' : ''} (${name})`}>
            <p>
              <a href={editorAddress('mod', name)}>
                Open one of its {game ? count(scenes.totalCount, 'scene') : count(animationFileCount, 'file')}
              </a>
            </p>
            {game && (
              <p class="row">
                {collections
                  .filter(({ base }) => base === name)
                  .map((mod) => (
                    <a class="button" href={editorAddress('mod', mod.name)}>
                      The mod “{mod.name}”
                    </a>
                  ))}
                <button aria-label={`New mod of ${name}`} onClick={() => newMod(name)}>
                  New mod…
                </button>
              </p>
            )}
          </Card>
        ))}
        {data && own.length === 0 && <p>The catalog has no files yet.</p>}
      </div>
      <div class="stack">
        <Card title="Add a game">
          <DropZone
            hint="Drop the game’s anim\cuts.img and its text folder here. With models\cutscene.img too, actors get their bodies. Your files are only read. A mod that is dropped here becomes a mod of its own."
            target={() => ({})}
            onDone={reload}
          />
          <p class="muted">
            Or import the whole game, with: <code>cutscenes import "C:\Games\GTA San Andreas"</code>
          </p>
        </Card>
        {removedCollections.length > 0 && (
          <Card title="Removed">
            {removedCollections.map(({ id, name, removedAt }) => (
              <p class="row">
                {name} <small>{new Date(removedAt).toLocaleString()}</small>{' '}
                <button aria-label={`Restore ${name}`} onClick={() => restore(id, name)}>
                  Restore…
                </button>
              </p>
            ))}
          </Card>
        )}
      </div>
    </Frame>
  );
}
