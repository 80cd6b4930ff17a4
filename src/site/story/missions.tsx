import type { VNode } from 'preact';
import type { RunQuery } from '../../api/run-query.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import type { MissionListQuery } from '../../generated/site/graphql.js';
import { allNodes } from '../all-nodes.js';
import { MissionLink } from '../components/links.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import type { PageKind, Visit, Page } from '../page.js';
import { paths } from '../paths.js';
import { PlacesMap } from '../plots/places-map.js';
import { collectionTitle } from '../words.js';
import { type GameCollection, gameCollections, hasNoFiles, hasOwnScene } from './query.js';

const MISSION_LIST = graphql(`
  query MissionList($collection: String!) {
    missions(collection: $collection) {
      title
      scenes {
        isInherited
        revision
      }
    }
  }
`);

const ZONES = graphql(`
  query Zones($collection: String!) {
    zones(collection: $collection) {
      name
      min {
        x
        y
      }
      max {
        x
        y
      }
    }
  }
`);

const PLACES = graphql(`
  query Places($collection: String!, $after: String) {
    list: scenes(filter: { collection: $collection, hasFiles: true }, first: 500, after: $after) {
      nodes {
        id
        name
        place {
          zone
          isInterior
          position {
            x
            y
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

export async function missionsByCollection(
  query: RunQuery,
): Promise<{ collection: GameCollection; missions: MissionListQuery['missions'] }[]> {
  const lists = [];
  for (const collection of await gameCollections(query))
    lists.push({
      collection,
      missions: (await query(MISSION_LIST, { collection: collection.name })).missions.filter(hasOwnScene),
    });
  return lists;
}

function MissingFiles({ scenes }: { scenes: { isInherited: boolean; revision: number }[] }): VNode | null {
  const missing = scenes.filter(hasNoFiles).length;
  if (missing === 0) return null;
  return <span class="badge">{missing === scenes.length ? 'no files' : `${missing} with no files`}</span>;
}

export const missionsPage: PageKind = { path: paths.missions, menu: 'Missions', load };

async function load({ query }: Visit): Promise<Page> {
  const lists = await missionsByCollection(query);
  const sections = [];
  for (const { collection, missions } of lists) {
    const { name } = collection;
    const scenes = await allNodes(query, PLACES, { collection: name });
    const outdoors = scenes.flatMap(({ place, ...scene }) =>
      place && !place.isInterior ? [{ ...scene, ...place }] : [],
    );
    if (missions.length + outdoors.length === 0) continue;
    const { zones } = await query(ZONES, { collection: name });
    sections.push(
      <Section title={`${collectionTitle(collection)} (${name})`} note={count(missions.length, 'mission')}>
        <div class="missions-and-map">
          <ol class="name-columns">
            {missions.map(({ title, scenes: own }) => (
              <li>
                <MissionLink collection={name} name={title} /> <small>{own.length}</small>{' '}
                <MissingFiles scenes={own} />
              </li>
            ))}
          </ol>
          {outdoors.length > 0 && <PlacesMap zones={zones} scenes={outdoors} />}
        </div>
      </Section>,
    );
  }
  return {
    title: 'Missions',
    section: paths.missions,
    body: (
      <>
        <Slate
          kicker="Catalog"
          title="Missions"
          facts={[['Missions', lists.flatMap(({ missions }) => missions).length]]}
        >
          <p class="lead">
            In the order of each game’s script, with their numbers of scenes, and where the outdoor scenes
            play.
          </p>
        </Slate>
        {sections}
      </>
    ),
  };
}
