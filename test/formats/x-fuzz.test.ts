import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { deleteSet } from '../../src/animation/delete-set.js';
import { motionOverTime } from '../../src/animation/motion.js';
import { renameSet } from '../../src/animation/rename-set.js';
import { summarizeSet } from '../../src/animation/summary.js';
import { setTickRate } from '../../src/animation/tick-rate.js';
import { readX } from '../../src/formats.js';
import { readClipList } from '../../src/formats/clip-list/read.js';
import { splitIntoFiles, splitSets } from '../../src/split.js';
import { damaged, unlessRefused } from '../support/damage.js';
import { anyForm, anyModel } from '../support/x-arbitraries.js';
import { writeX } from '../support/x-model.js';

const FRAGMENTS = [
  ...[
    '{',
    '}',
    '"',
    '#',
    '//',
    ';',
    ',',
    '-',
    '\n',
    '[',
    '9',
    '0',
    'e300',
    '4294967295',
    '1.#IND00',
    ' {Hip} ',
  ],
  ...[' Frame F {} ', ' AnimationOptions {1;0;} ', ' AnimationSet {} ', ' AnimTicksPerSecond {5;} '],
  ...['\xff\xff\xff\xff', '\0\0\0\0', '\x0a\0', '\x0b\0', '\x06\0', '\x1f\0', '\xff\x7f'],
];
const mutated = (originals) => damaged(originals, FRAGMENTS);

function exercise(bytes: Buffer): void {
  const document = unlessRefused(() => readX(bytes));
  if (!document) return;
  for (const set of document.sets) {
    expect(motionOverTime(set, 20).filter(({ amount }) => !(amount >= 0 && amount < Infinity))).toEqual([]);
  }
  const to = (document.sets[0] && summarizeSet(document.sets[0]).lastTick) ?? 0;
  const request = { unit: 'TICK', clips: [{ name: 'cut', from: Math.floor(to / 3), to }] } as const;
  const edits = [
    () => splitSets(bytes, { ...request, setIndex: 0 }).bytes,
    () => [...splitIntoFiles(bytes, { ...request, allSets: true, stepTicks: 7 })][0].bytes,
    () => renameSet(bytes, { setIndex: 0, name: 'renamed' }),
    () => deleteSet(bytes, { setIndex: 0 }),
    () => setTickRate(bytes, 30),
  ];
  for (const edit of edits) {
    const edited = unlessRefused(edit);
    if (edited) expect(readX(edited).frames).toHaveLength(document.frames.length);
  }
}

test('a damaged model is read or refused, and whatever an edit makes of it can be read', () => {
  const files = fc.tuple(anyModel, anyForm).map(([model, form]) => writeX(model, form));
  fc.assert(fc.property(mutated(files), exercise));
});

test('a model cut off at any byte is read or refused', () => {
  const [model] = fc.sample(anyModel, 1);
  for (const encoding of ['txt', 'bin', 'bzip'] as const) {
    const bytes = writeX(model, { encoding });
    for (let length = 0; length < bytes.length; length++)
      unlessRefused(() => readX(bytes.subarray(0, length)));
  }
});

test('a damaged clip list is read or refused', () => {
  const lists = fc.constantFrom(
    'stand 1-63\nwalk 65 106\n',
    'to;"name";from\r\n63;"stand";1\r\n',
    '[{"name":"stand","from":1,"to":63},["walk",65,106]]',
    '{"clips":{"stand":[1,63],"walk":"65-106"}}',
    'mobs:register_mob("a:b", { --[[ c ]] animation = { stand_start = 0, stand_end = 4, ["walk"] = {x = 5, y = 9} } })',
    '<animation><animationsubset><name>a</name><startframe>2</startframe><endframe>5</endframe></animationsubset></animation>',
  );
  fc.assert(
    fc.property(mutated(lists.map((text) => Buffer.from(text))), (bytes) => {
      unlessRefused(() => readClipList(bytes));
    }),
  );
});
