import type { VNode } from 'preact';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { isRemoved, removalsOf } from '../../../src/scenes/set.js';
import { tripleOf } from '../../../src/stage/view.js';
import { siteAddress } from '../addresses.js';
import { EditButton } from '../inspector/edit-fields.js';
import { useQuery } from '../ui/hooks.js';
import { useEditor } from '../workspace/editor.js';
import { moveTo, rounded } from './edits.js';

export const OBJECTS_NEAR = graphql(`
  query ObjectsNear($collection: String!, $near: Vec3Input!, $radius: Float!, $area: Int!) {
    placements(collection: $collection, near: $near, radius: $radius, area: $area) {
      model {
        name
      }
      position {
        x
        y
        z
      }
    }
  }
`);

const NEARBY = 40;

const placeInWords = (position: Vec3): string => tripleOf(rounded(position)).join(', ');

/** The object that was picked, and those that the scene hides. */
export function MapObjects({ offset, area }: { offset: Vec3; area: number }): VNode {
  const { stored, scene, selection, select } = useEditor();
  const { picked } = selection;
  const spot = picked?.spot;
  const variables = {
    collection: stored.collection.name,
    near: offset,
    radius: NEARBY,
    area,
  };
  const nearby = useQuery(OBJECTS_NEAR, variables).data?.placements ?? [];
  const removals = removalsOf(scene);
  const pick = ({ currentTarget }: Event): void => {
    const object = nearby[Number((currentTarget as HTMLSelectElement).value)];
    if (object) select({ picked: { model: object.model.name, position: object.position } });
  };
  const isHidden =
    picked && isRemoved({ model: { name: picked.model }, position: tripleOf(picked.position) }, removals);
  return (
    <section class="stack" aria-label="Objects of the map">
      <h3>Objects of the map</h3>
      <select aria-label="Nearby objects" value="" onChange={pick}>
        <option value="" hidden>
          Click one in the picture, or choose it here
        </option>
        {nearby.map(({ model, position }, index) => (
          <option value={index}>
            {model.name} at {placeInWords(position)}
          </option>
        ))}
      </select>
      {picked && (
        <p>
          <a href={siteAddress('model', picked.model)}>{picked.model}</a> stands at{' '}
          {placeInWords(picked.position)}.
        </p>
      )}
      {picked && scene.cut && (
        <div class="row">
          {!isHidden && (
            <EditButton
              edits={() => [
                {
                  removalsSet: {
                    rows: [...removals, { model: picked.model, position: rounded(picked.position) }],
                  },
                },
              ]}
            >
              Hide it in this scene
            </EditButton>
          )}
          {spot && (
            <EditButton edits={() => moveTo(scene, spot.point)} area={spot.area}>
              Move the scene to this spot
            </EditButton>
          )}
        </div>
      )}
      {removals.map(({ model }, index) => (
        <div class="row">
          <span>
            <code>{model}</code> is hidden.
          </span>
          <EditButton edits={() => [{ removalsSet: { rows: removals.toSpliced(index, 1) } }]}>
            Show {model} again
          </EditButton>
        </div>
      ))}
    </section>
  );
}
