import { expect, test } from '@jest/globals';
import { revisionTitle } from '../../src/render/revision-title.js';

test.each([
  ['import', 'Imported'],
  ['subtitleAdd, offsetSet', 'Subtitle added, offset changed'],
  ['subtitleRemove, subtitleRemoveByKey', 'Subtitle removed'],
  ['drawDistancesSet', 'Draw distances changed'],
  ['sceneCopy from sa/introAdd', 'Copied from sa/introAdd'],
  ['sceneRevert to 3', 'Returned to revision 3'],
  ['animationFileRevert to 1', 'Returned to revision 1'],
  ['merge of one and two', 'Merge of one and two'],
])('%s is "%s"', (summary, title) => expect(revisionTitle(summary)).toBe(title));
