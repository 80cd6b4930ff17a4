import { FACE_ANIMATION, STORIES_ANIMATION } from '../../catalog/contents/look-ups/index.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import type { StoriesAnimation } from '../../formats/stories/animations.js';
import type { FaceAnimation, Resolvers } from '../../generated/graphql.js';
import { load } from '../loaders.js';
import type { Scene } from '../sources.js';
import { recordReaders } from './records.js';

const { all, each } = recordReaders((scene: Scene) => ({
  sceneId: scene.assetId,
  part: 0,
  section: null,
}));

export const classicSceneResolvers: Resolvers = {
  ClassicScene: {
    uncompressed: each(CLASSIC.uncompress, 'animation'),
    motion: each(CLASSIC.motion, 'text'),
    attachments: all(CLASSIC.attach),
    removals: all(CLASSIC.remove),
    particleEffects: all(CLASSIC.peffect),
    faceAnimations: all<FaceAnimation>({ tag: FACE_ANIMATION }),
    storiesAnimations: all<StoriesAnimation>({ tag: STORIES_ANIMATION }),
    async extraColour(scene, args, context) {
      const colours = await each(CLASSIC.extracol, 'colour')(scene, args, context);
      return colours.find((colour) => colour !== 0) ?? colours[0] ?? null;
    },
    animationFile: ({ ifpAssetId }, _, context) =>
      ifpAssetId ? load.animationFileOfAsset(context, ifpAssetId) : null,
    animationSets: ({ ifpAssetId }, _, context) => (ifpAssetId ? load.sets(context, ifpAssetId) : []),
  },
};
