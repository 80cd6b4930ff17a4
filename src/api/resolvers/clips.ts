import { chooseSets } from '../../animation/choose-set.js';
import { motionOverTime } from '../../animation/motion.js';
import { suggestClips } from '../../animation/suggest.js';
import { locatingErrors } from '../../core/input-error.js';
import { readClipList } from '../../formats/clip-list/read.js';
import type { Resolvers } from '../../generated/graphql.js';
import { given } from '../../scenes/edits/target.js';
import { pageSize } from '../page.js';
import { xDocumentOf } from './animation-keys.js';
import { uploadOf } from './collection-mutations.js';
import { pathOf } from './stage.js';

export const clipResolvers: Resolvers = {
  Query: {
    clipList(_, { file, encoding }) {
      const { name, bytes } = locatingErrors({ field: ['file'] }, () => uploadOf(file));
      return locatingErrors({ file: name }, () => readClipList(bytes, encoding));
    },
  },
  AnimationFile: {
    async suggestion(file, choice, context) {
      const document = await xDocumentOf(context, file);
      if (!document?.sets.length) return null;
      const { allSets = false, ...suggestion } = suggestClips(document, given(choice));
      return { allSets, ...suggestion, document, fileId: file.id };
    },
  },
  ClipSuggestion: {
    motion({ document, setIndex, allSets }, { samples }) {
      const animations = chooseSets(document, { setIndex, allSets }).flatMap((set) => set.animations);
      return motionOverTime({ animations }, pageSize(samples, 'samples'));
    },
    stageUrl: ({ fileId, setIndex, allSets }, _, { origin }) =>
      origin &&
      `${origin}/stages/animations/${pathOf(...fileId.split('/'))}${allSets ? '' : `?set=${setIndex}`}`,
  },
};
