import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import type { PlacesQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { request } from '../api.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import { moveTo } from './edits.js';
import { OBJECTS_NEAR } from './map-objects.js';

const PLACES = graphql(`
  query Places($collection: String!) {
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
    collection(name: $collection) {
      map {
        doors {
          name
          area
          position {
            x
            y
            z
          }
        }
      }
    }
    scenes(filter: { collection: $collection, inherited: true, hasFiles: true }, first: 500) {
      nodes {
        name
        mission
        ... on ClassicScene {
          offset {
            x
            y
            z
          }
          scenery {
            area
          }
        }
      }
    }
  }
`);

interface Place {
  label: string;
  area: number;
  /** A zone tells no height. */
  position: Vec3 | Omit<Vec3, 'z'>;
}

const [ZONE_REACH, HEIGHTS_SAMPLED] = [1000, 15];
const areaInWords = (area: number): string => (area === 0 ? 'outdoors' : `interior ${area}`);

/** Of those with one label, the last counts. */
const sorted = (places: Place[]): Place[] =>
  [...new Map(places.map((place) => [place.label, place])).values()].sort((a, b) =>
    a.label.localeCompare(b.label),
  );

function placesIn({ zones, collection, scenes }: PlacesQuery): [string, Place[]][] {
  const doors = (collection?.map?.doors ?? []).map((door) => ({
    ...door,
    label: `${door.name}, ${areaInWords(door.area)}`,
  }));
  const sets = scenes.nodes.flatMap((scene): Place[] =>
    'offset' in scene && scene.offset && scene.scenery
      ? [
          {
            label: [scene.name, scene.mission ?? []].flat().join(', '),
            area: scene.scenery.area,
            position: scene.offset,
          },
        ]
      : [],
  );
  const middles = zones.map(({ name, min, max }) => ({
    label: name,
    area: 0,
    position: { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 },
  }));
  const groups: [string, Place[]][] = [
    ['Other scenes’ sets', sets],
    ['Interiors', doors.filter(({ area }) => area !== 0)],
    ['Places', middles],
    ['Outside doors', doors.filter(({ area }) => area === 0)],
  ];
  return groups.flatMap(([title, places]) => (places.length > 0 ? [[title, sorted(places)]] : []));
}

/** The height at which the nearest objects mostly stand. */
async function onTheGround(collection: string, { position }: Place): Promise<Vec3> {
  if ('z' in position) return position;
  const { placements } = await request(OBJECTS_NEAR, {
    collection,
    near: { ...position, z: 0 },
    radius: ZONE_REACH,
    area: 0,
  });
  const heights = placements
    .slice(0, HEIGHTS_SAMPLED)
    .map((own) => own.position.z)
    .sort((a, b) => a - b);
  return { ...position, z: heights[heights.length >> 1] ?? 0 };
}

/** Moves the whole scene. */
export function Places({ scriptedArea }: { scriptedArea?: number }): VNode {
  const { stored, scene, session, select } = useEditor();
  const collection = stored.collection.name;
  const { data, error } = useQuery(PLACES, { collection });
  const [label, setLabel] = useState('');
  const [reached, setReached] = useState<Place>();
  const [missionsArea] = useState(scriptedArea);
  const task = useTask();
  const groups = data ? placesIn(data) : [];
  const place = groups.flatMap(([, places]) => places).find((own) => own.label === label);
  const move = async (to: Place): Promise<void> => {
    const position = await onTheGround(collection, to);
    await session.perform({ edits: moveTo(scene, position), area: to.area });
    select({ picked: undefined });
    setReached(to);
  };
  return (
    <section class="stack" aria-label="Place">
      <h3>Place</h3>
      <div class="row">
        <select
          aria-label="Where to"
          value={label}
          onChange={({ currentTarget }) => setLabel(currentTarget.value)}
        >
          <option value="">Choose a place</option>
          {groups.map(([title, places]) => (
            <optgroup label={title}>
              {places.map((own) => (
                <option>{own.label}</option>
              ))}
            </optgroup>
          ))}
        </select>
        <button disabled={!place || task.isBusy} onClick={() => place && task.run(() => move(place))}>
          Move the scene
        </button>
      </div>
      <Problem text={task.error ?? error} />
      {reached && !('z' in reached.position) && (
        <p role="status">
          The ground’s height here is a guess. Click the ground in the picture, and move the scene to that
          spot.
        </p>
      )}
      {reached && reached.area !== (missionsArea ?? 0) && (
        <p role="status">
          The mod now stores area {reached.area} for this scene, and its own script plays it there. A mission
          that plays the scene must choose that area itself, with opcode 04BB.
        </p>
      )}
    </section>
  );
}
