import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { SceneRowsQuery } from '../../generated/site/graphql.js';
import { clock } from '../../render/clock.js';
import { allNodes } from '../all-nodes.js';
import { Still } from '../scene/storyboard.js';
import { billing, gameTitle } from '../words.js';
import { Bar } from './bar.js';
import { SceneLink } from './links.js';

export const SCENE_ROWS = graphql(`
  query SceneRows($collection: String, $after: String) {
    list: scenes(filter: { collection: $collection }, first: 100, after: $after) {
      nodes {
        id
        name
        game
        mission
        description
        durationMs
        hasCamera
        revision
        collection {
          name
        }
        cast {
          model {
            name
          }
        }
        ... on Gta4Scene {
          parts {
            flags
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

type SceneNode = SceneRowsQuery['list']['nodes'][number];

export type SceneRow = SceneNode & { models: string[]; flags: string[]; hasFiles: boolean };

const distinct = (values: string[]): string[] => [...new Set(values)].sort();

/** Those with files come first, so that a long list of names does not bury them. */
export async function sceneRows(query: RunQuery, collection?: string): Promise<SceneRow[]> {
  const scenes = await allNodes(query, SCENE_ROWS, { collection });
  return scenes
    .map((scene) => ({
      ...scene,
      models: distinct(scene.cast.map(({ model }) => model.name)),
      flags: 'parts' in scene ? distinct(scene.parts.flatMap(({ flags }) => flags)) : [],
      hasFiles: scene.revision > 0,
    }))
    .sort((a, b) => Number(b.hasFiles) - Number(a.hasFiles));
}

/** Whole without scripts. web/site/scene-list.ts filters and sorts it by the `data-` attributes. */
export function SceneTable({ scenes }: { scenes: SceneRow[] }): VNode {
  const listed = scenes.filter(({ hasFiles }) => !hasFiles);
  const longestMs = scenes.reduce((longest, { durationMs }) => Math.max(longest, durationMs ?? 0), 0);
  const rows = (group: SceneRow[]): VNode[] =>
    group.map((scene) => <Row scene={scene} longestMs={longestMs} />);
  return (
    <div data-scene-list>
      <Filters scenes={scenes} />
      <table class="scene-table">
        <thead>
          <tr>
            {['Scene', 'Mission', 'Cast', 'Length'].map((heading) => (
              <th scope="col" data-sort={heading.toLowerCase()}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows(scenes.filter(({ hasFiles }) => hasFiles))}</tbody>
        {listed.length > 0 && (
          <tbody class="listed">
            <tr class="divider">
              <th scope="rowgroup" colSpan={4}>
                Listed, with no files yet
              </th>
            </tr>
            {rows(listed)}
          </tbody>
        )}
      </table>
      <p class="notice" data-no-match hidden />
    </div>
  );
}

function Row({ scene, longestMs }: { scene: SceneRow; longestMs: number }): VNode {
  const { id, name, game, collection, mission, description, durationMs, models, flags, hasFiles } = scene;
  const facets = { game: [game], collection: [collection.name], flag: flags, model: models };
  const order = { scene: name, mission, cast: hasFiles ? models.length : null, length: durationMs };
  return (
    <tr data-facets={JSON.stringify(facets)} data-order={JSON.stringify(order)}>
      <th scope="row">
        {scene.hasCamera && <Still id={id} />}
        <SceneLink id={id} name={name} /> <small>{collection.name}</small>
      </th>
      <td>
        {mission && <b>{mission}</b>}{' '}
        <span class="muted">{description ?? <small>{billing(scene.cast)}</small>}</span>
      </td>
      <td>{hasFiles && count(models.length, 'model')}</td>
      <td>
        {!hasFiles && <span class="badge">no files</span>}
        {durationMs !== null && [clock(durationMs), <Bar value={durationMs} of={longestMs} />]}
      </td>
    </tr>
  );
}

function Filters({ scenes }: { scenes: SceneRow[] }): VNode {
  const games = [...new Set(scenes.map(({ game }) => game))];
  const choices = (values: string[]): Choice[] => distinct(values).map((value) => [value, value]);
  const collections = choices(scenes.map(({ collection }) => collection.name));
  const flags = choices(scenes.flatMap((scene) => scene.flags));
  return (
    <form class="filters needs-script" aria-label="Filter scenes">
      {games.length > 1 && <Select label="Game" choices={games.map((game) => [game, gameTitle(game)])} />}
      {collections.length > 1 && <Select label="Collection" choices={collections} />}
      {flags.length > 0 && <Select label="Flag" choices={flags} />}
      <Select label="Model" choices={choices(scenes.flatMap(({ models }) => models))} />
      <output>{count(scenes.length, 'scene')}</output>
      <button type="button" data-clear hidden>
        Clear filters
      </button>
    </form>
  );
}

type Choice = [value: string, text: string];

function Select({ label, choices }: { label: string; choices: Choice[] }): VNode {
  const name = label.toLowerCase();
  return (
    <div>
      <label for={`filter-${name}`}>{label}</label>
      <select id={`filter-${name}`} name={name} autocomplete="off">
        <option value="">Any</option>
        {choices.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </div>
  );
}
