import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../../src/core/group-by.js';
import { count } from '../../../src/core/wording.js';
import type { ChangeKind, ModChangeListQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { clock as clockText } from '../../../src/render/clock.js';
import { editorAddress } from '../addresses.js';
import { mutate } from '../api.js';
import { SideBySide } from '../picture/side-by-side.js';
import { RESTORE_SCENE } from '../scenes/lifecycle.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { Card, LongList, Problem } from '../ui/parts.js';
import { choicesIn, Conflicts } from './conflicts.js';

const CHANGE_LIST = graphql(`
  query ModChangeList($mod: String!) {
    collection(name: $mod) {
      changeList {
        mission
        scene
        sceneTimeMs
        text
      }
    }
  }
`);
const FILES = graphql(`
  query ModFiles($game: ID!, $mod: ID!) {
    diff(from: $game, to: $mod) {
      scenes {
        name
        kind
      }
      files {
        name
        kind
        changes
      }
    }
  }
`);
const GAME_CONFLICTS = graphql(`
  query GameConflicts($mod: String!) {
    collection(name: $mod) {
      gameConflicts {
        ...Conflict
      }
    }
  }
`);
const SETTLE = graphql(`
  mutation SettleMod($mod: String!, $choices: [MergeChoiceInput!]) {
    result: collectionSettle(collection: $mod, choices: $choices) {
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

type Entry = NonNullable<ModChangeListQuery['collection']>['changeList'][number];

const KINDS: Record<ChangeKind, string> = { ADDED: 'new', REMOVED: 'taken out', CHANGED: 'changed' };
const MOST_SCENES_SHOWN = 20;

interface ModProps {
  mod: string;
  onChange: () => void;
}

/** Where the game's files have come to change what the mod changes too. */
export function GameConflicts({ mod, onChange }: ModProps): VNode | null {
  const [{ data }, task] = [useQuery(GAME_CONFLICTS, { mod }), useTask()];
  const conflicts = data?.collection?.gameConflicts ?? [];
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const choices = choicesIn(new FormData(event.target as HTMLFormElement), conflicts);
    task.run(() => mutate(SETTLE, { mod, choices }).then(onChange));
  };
  return conflicts.length === 0 ? null : (
    <Card title="The game has changed under this mod">
      <form class="stack" onSubmit={submit}>
        <p>
          The game’s files and this mod have each changed {count(conflicts.length, 'thing')}. The mod can be
          downloaded again once you have chosen which version stays.
        </p>
        <Conflicts conflicts={conflicts} collection={mod} names={{ A: 'your mod', B: 'the game' }} />
        <button class="primary">Keep what I chose</button>
        <Problem text={task.error} />
      </form>
    </Card>
  );
}

export function Changes({
  mod,
  game,
  deleted,
  onChange,
}: ModProps & { game: string; deleted: string[] }): VNode {
  const [listed, compared] = [useQuery(CHANGE_LIST, { mod }), useQuery(FILES, { game, mod })];
  const [watched, setWatched] = useState<{ scene: string; startMs: number }>();
  const task = useTask();
  const entries = listed.data?.collection?.changeList ?? [];
  const { scenes = [], files = [] } = compared.data?.diff ?? {};
  const restore = (id: string): VNode => (
    <button
      aria-label={`Restore ${id}`}
      onClick={() => task.run(() => mutate(RESTORE_SCENE, { id }).then(onChange))}
    >
      Restore
    </button>
  );

  const ofScene = (scene: string, own: Entry[]): VNode => {
    const kind = scenes.find(({ name }) => name === scene)?.kind ?? 'CHANGED';
    const [id, isWatched] = [`${mod}/${scene}`, watched?.scene === scene];
    const row = ({ sceneTimeMs: startMs, text }: Entry): VNode => (
      <>
        {startMs !== null && (
          <button
            aria-label={`Watch ${clockText(startMs)} of ${scene}`}
            onClick={() => setWatched({ scene, startMs })}
          >
            Watch {clockText(startMs)}
          </button>
        )}{' '}
        {text}
      </>
    );
    return (
      <article class="changed stack">
        <div class="row">
          <h3>{kind === 'REMOVED' ? scene : <a href={editorAddress('scene', id)}>{scene}</a>}</h3>
          <small>{own[0]?.mission}</small>
          {kind === 'REMOVED' ? (
            restore(id)
          ) : (
            <button
              aria-expanded={isWatched}
              onClick={() => setWatched(isWatched ? undefined : { scene, startMs: 0 })}
            >
              {kind === 'ADDED' ? 'Watch' : 'Watch beside the game’s'}
            </button>
          )}
        </div>
        {watched?.scene === scene && (
          <SideBySide
            key={watched}
            ids={kind === 'ADDED' ? [id] : [`${game}/${scene}`, id]}
            startMs={watched.startMs}
          />
        )}
        <LongList items={own.map(row)} />
      </article>
    );
  };
  const section = (title: string, items: (VNode | string)[]): VNode | false =>
    items.length > 0 && (
      <article class="changed stack">
        <h3>{title}</h3>
        <LongList items={items} />
      </article>
    );
  const ofFiles = new Set(files.flatMap(({ changes }) => changes));
  const dropped = deleted.filter((id) => !scenes.some(({ name }) => id === `${mod}/${name}`));
  return (
    <Card title="What it changes">
      <Problem text={listed.error ?? compared.error ?? task.error} />
      {!listed.data && !listed.error && <p class="muted">Loading…</p>}
      {listed.data && entries.length + files.length === 0 && (
        <p class="muted">Nothing yet. Open a scene below, and change it.</p>
      )}
      <LongList
        most={MOST_SCENES_SHOWN}
        items={groupBy(entries, ({ scene }) => scene).flatMap(([scene, own]) =>
          scene ? [ofScene(scene, own)] : [],
        )}
      />
      {section(
        'Outside the scenes',
        entries.flatMap(({ scene, text }) => (scene === null && !ofFiles.has(text) ? [text] : [])),
      )}
      {section(
        'Other files',
        files.map(({ name, kind }) => (
          <>
            <code>{name}</code> <small>{KINDS[kind]}</small>
          </>
        )),
      )}
      {dropped.map((id) => (
        <p class="row muted">
          Your version of {id.slice(mod.length + 1)} was dropped or deleted. {restore(id)}
        </p>
      ))}
    </Card>
  );
}
