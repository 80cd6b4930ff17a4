import { chooseSets, type SetChoice } from '../animation/choose-set.js';
import { clipFromX, modelFromX } from '../animation/model/from-x.js';
import { boneAt, type Bone, type Model } from '../animation/model/model.js';
import { rateOf } from '../animation/tick-rate.js';
import { blocksOf, timelineOf, usualStep } from '../animation/timeline.js';
import type { XDocument } from '../formats/x/document.js';
import type { XGeometry } from '../formats/x/geometry.js';
import { stageOfModel } from './build.js';
import type { Stage } from './stage.js';
import { colourOf, stickFigure } from './stand-ins.js';

const Y_UP: Bone = { ...boneAt('', null, -1), rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] };

/** A stage has Z up, so the model hangs from a new first bone that stands it upright. */
function upright({ bones, meshes, textures }: Model): Model {
  return {
    bones: [Y_UP, ...bones.map((bone) => ({ ...bone, parent: bone.parent + 1 }))],
    meshes: meshes.map(({ bone, skin, ...mesh }) => ({
      ...mesh,
      bone: bone + 1,
      skin: skin && { ...skin, bones: skin.bones.map((index) => index + 1) },
    })),
    textures,
  };
}

/** The model, with no textures, playing the chosen sets as one. The stage ends at their last key. */
export function stageOfX(name: string, document: XDocument & XGeometry, choice: SetChoice): Stage {
  const sets = chooseSets(document, choice);
  const own = modelFromX(document);
  const model = upright(own.meshes.length > 0 ? own : stickFigure(own.bones, colourOf(0)));
  const step = usualStep([timelineOf(blocksOf(sets))]);
  const { ticksPerSecond } = rateOf(sets.at(-1)?.ticksPerSecond ?? null, undefined, step);
  const animations = sets.flatMap((set) => set.animations);
  return stageOfModel(name, model, [clipFromX({ name, animations }, model.bones, ticksPerSecond)]);
}
