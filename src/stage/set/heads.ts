import type { Mesh, Model } from '../../animation/model/model.js';
import type { CastMember } from '../../scenes/cast.js';
import type { Actor } from '../stage.js';

const HEAD_FRAME = 'shead';

/** A quarter turn about Y. */
function turned(points: Float32Array): Float32Array {
  return points.map((value, at) => [points[at + 2] ?? 0, value, -(points[at - 2] ?? 0)][at % 3] ?? 0);
}

function headAtRest({ meshes, textures }: Model): Model {
  const rigid = (mesh: Mesh): Mesh => ({
    ...mesh,
    bone: -1,
    skin: null,
    positions: turned(mesh.positions),
    normals: mesh.normals && turned(mesh.normals),
  });
  return { bones: [], meshes: meshes.map(rigid), textures };
}

/** In GTA III a talking head is an object of its own, which takes the place of its body's. One with no body to ride on is left out. */
export function withHeadsOn(actors: readonly Actor[], cast: readonly CastMember[]): Actor[] {
  const bodyOf = ({ index }: Actor): Actor | undefined =>
    actors.find((own) => own.index === cast[index]?.headOf);
  const neckOf = (body: Actor | undefined): number =>
    body?.model.bones.findIndex(({ name }) => name.toLowerCase() === HEAD_FRAME) ?? -1;
  const shown = actors.filter(
    (actor) => cast[actor.index]?.headOf === undefined || neckOf(bodyOf(actor)) >= 0,
  );
  return shown.map((actor) => {
    const body = bodyOf(actor);
    if (body)
      return {
        ...actor,
        model: headAtRest(actor.model),
        attachment: { actor: shown.indexOf(body), bone: neckOf(body) },
      };
    if (!shown.some((head) => bodyOf(head) === actor)) return actor;
    const meshes = actor.model.meshes.filter(({ bone }) => bone !== neckOf(actor));
    return { ...actor, model: { ...actor.model, meshes } };
  });
}
