import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { graphql } from '../../../src/generated/editor/index.js';
import { offsetOf } from '../../../src/scenes/set.js';
import { offerGlb } from '../scenes/blender.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { Problem } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import { Effects } from './effects.js';
import { ExtraColours } from './extra-colours.js';
import { MapObjects } from './map-objects.js';
import { Places } from './places.js';

const MAP = graphql(`
  query SetPanel($id: ID!) {
    scene(id: $id, inherited: true) {
      collection {
        map {
          effects
          extraColours {
            ambient
            actorAmbient
            skyTop
            skyBottom
            filter
          }
        }
      }
      ... on ClassicScene {
        scenery {
          area
          isAreaScripted
        }
      }
    }
  }
`);

/** What a scene does with the game's map. */
export function SetPanel(): VNode {
  const { stored, scene } = useEditor();
  const task = useTask();
  const offset = offsetOf(scene);
  const { data, error, reload } = useQuery(MAP, { id: stored.id });
  // The area follows the offset, once that is stored.
  useEffect(reload, [stored.revision, 'area' in stored && stored.area]);
  const map = data?.scene?.collection.map;
  const scenery = data?.scene && 'scenery' in data.scene ? data.scene.scenery : null;
  if (!data) return <Problem text={error} />;
  if (!map)
    return (
      <p class="muted">
        The catalog has no map for this scene. Import the whole folder of San Andreas, Vice City or III to get
        one.
      </p>
    );
  return (
    <>
      {offset && scenery && <MapObjects offset={offset} area={scenery.area} />}
      {scene.cut ? (
        <>
          <Places scriptedArea={scenery?.isAreaScripted ? scenery.area : undefined} />
          <ExtraColours lights={map.extraColours} />
          <Effects names={map.effects} />
        </>
      ) : (
        <p class="muted">This scene has no .cut, so the game’s script places it and lights it.</p>
      )}
      {scenery && (
        <button onClick={() => task.run(() => offerGlb(stored.id, true))}>
          Download as .glb, with its set…
        </button>
      )}
      <Problem text={task.error} />
    </>
  );
}
