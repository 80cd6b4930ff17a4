import { motionOverTime } from '../../animation/motion.js';
import {
  countAnimationFiles,
  countAnimationSets,
  findAnimationFiles,
  findAnimationSets,
} from '../../catalog/contents/look-ups/animations.js';
import type { Frame, Resolvers } from '../../generated/graphql.js';
import { load } from '../loaders.js';
import { Page, pageSize } from '../page.js';
import type { AnimationFile, AnimationSet } from '../sources.js';
import { keysOfTrack, xSetOf } from './animation-keys.js';
import { collectionNamed } from './collections.js';
import { revisionsPage } from './files.js';

const LARGEST_INT = 2 ** 31 - 1;

export const animationResolvers: Resolvers = {
  Query: {
    animationFile: (_, { id }, context) =>
      load.animationFile(context, id.toLowerCase().replaceAll('\\', '/')),
    animationFiles: (_, args, { db }) =>
      new Page(args, {
        fetch: (page) => findAnimationFiles(db, args.filter ?? {}, page),
        count: () => countAnimationFiles(db, args.filter ?? {}),
        sortKeyOf: (file) => file.id,
      }),
    animationSets: (_, args, { db }) =>
      new Page<AnimationSet & { sortKey?: string }>(args, {
        fetch: (page) => findAnimationSets(db, args.filter ?? {}, page),
        count: () => countAnimationSets(db, args.filter ?? {}),
        sortKeyOf: (set) => set.sortKey ?? '',
      }),
  },
  AnimationFile: {
    collection: (file, _, context) => collectionNamed(context, file.collectionName),
    scene: (file, _, context) => load.sceneOfAsset(context, file.assetId),
    revisions: (file, args, context) => revisionsPage(context, file, args),
    file: ({ id, name, size, sha256 }) => ({ name, slot: id, size, sha256 }),
    sets: (file, _, context) => load.sets(context, file.assetId),
    frames: (file) => JSON.parse(file.frames) as Frame[],
    async diagnostics(file, _, context) {
      return (await load.diagnostics(context, file.assetId)).filter(
        (diagnostic) => diagnostic.file === file.name,
      );
    },
  },
  AnimationSet: {
    file: (set, _, context) => load.animationFileOfAsset(context, set.fileId) as Promise<AnimationFile>,
    // A file may declare any unsigned 32-bit rate.
    ticksPerSecond: ({ ticksPerSecond: rate }) => (rate !== null && rate <= LARGEST_INT ? rate : null),
    async scenes({ fileId, name }, _, context) {
      const [scene, played] = await Promise.all([
        load.sceneOfAsset(context, fileId),
        load.castAnimations(context, fileId),
      ]);
      return scene && played.some(({ lowerName }) => lowerName === name?.toLowerCase()) ? [scene] : [];
    },
    async tracks(set, _, context) {
      const { tracks = [] } = (await load.tracks(context, set.fileId))[set.index] ?? {};
      return tracks.map((track, index) => ({ ...track, index, set }));
    },
    async motion(set, { samples }, context) {
      const count = pageSize(samples, 'samples');
      const xSet = await xSetOf(context, set);
      return xSet ? motionOverTime(xSet, count) : [];
    },
  },
  AnimationTrack: { keys: (track, args, context) => keysOfTrack(context, track, args) },
};
