import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  instanceRow,
  writeBinaryIpl,
  writeEffects,
  writeSections,
  writeTimecyc,
} from '../../scripts/writers/map.mjs';
import { GTA3_MAP, SAN_ANDREAS_MAP, VICE_CITY_MAP } from '../../src/core/game-maps.js';
import { readIde } from '../../src/formats/ide/read.js';
import { readCutsceneClothes } from '../../src/formats/map/clothes.js';
import { readEffects } from '../../src/formats/map/effects.js';
import { readIpl } from '../../src/formats/map/ipl.js';
import { readLoadList } from '../../src/formats/map/list.js';
import { readTimecyc } from '../../src/formats/map/timecyc.js';
import { readMap } from '../../src/stage/set/read-map.js';

const eighths = fc.integer({ min: -24_000, max: 24_000 }).map((value) => value / 8);
const several = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const name = fc.stringMatching(/^m[a-z0-9_]{1,12}$/);
const instances = fc.array(
  fc.record({
    id: fc.nat(19_999),
    position: several(eighths, 3),
    rotation: several(eighths, 4),
    area: fc.nat(4095),
    lod: fc.integer({ min: -1, max: 50 }),
  }),
);
const upper = (bytes) => Buffer.from(String(bytes).toUpperCase());
/** The ways in which people save a text file. */
const saving = fc.constantFrom(
  (bytes) => bytes,
  upper,
  (bytes) => Buffer.from(`\ufeff# mine\n${String(bytes).replaceAll('\r\n', ' // so\n\n')}`),
  (bytes) => Buffer.from(`\ufeff${String(bytes).replaceAll(', ', '\t')}`, 'utf16le'),
);

test('placements read the same from text and from binary, in every form', () => {
  fc.assert(
    fc.property(instances, saving, (own, save) => {
      const wanted = own.map(({ area, ...rest }) => ({ ...rest, word: area }));
      const read = (rows, form) => readIpl(save(writeSections({ cull: [[1, 2]], inst: rows })), form);
      expect(read(own.map(instanceRow), 'linked')).toEqual({ instances: wanted, doors: [], diagnostics: [] });
      expect(readIpl(writeBinaryIpl(own), 'linked').instances).toEqual(wanted);
      const rows = (hasArea) =>
        own.map(({ id, area, position, rotation }) => [
          id,
          'a',
          hasArea ? area : [],
          position,
          [2, 2, 2],
          rotation,
        ]);
      const unlinked = wanted.map((instance) => ({ ...instance, lod: -1 }));
      expect(read(rows(true), 'scaled with area').instances).toEqual(unlinked);
      for (const form of ['scaled', 'scaled with area'])
        expect(read(rows(false), form).instances).toEqual(
          unlinked.map((instance) => ({ ...instance, word: 0 })),
        );
    }),
  );
});

test('a bad placement is named by its line, and keeps its number', () => {
  const good = instanceRow({ id: 7, position: [1, 2, 3] });
  const { instances, diagnostics } = readIpl(writeSections({ inst: [[7, 'a', 0, 'x'], good] }), 'linked');
  expect(instances).toMatchObject([null, { id: 7 }]);
  expect(diagnostics).toMatchObject([{ code: 'BAD_ROW', line: 2, source: '7, a, 0, x' }]);
});

test('decimal commas, and text after a NUL, are told with their line', () => {
  const row = '7, a, 0, 1.5, 2, 3, 0, 0, 0, 1, -1';
  const faultsOf = (text) => readIpl(Buffer.from(`inst\n${text}`), 'linked').diagnostics;
  const comma = { line: 2, message: expect.stringContaining('not a comma') };
  expect(faultsOf(`${row} a remark\nend\n\0\0`)).toEqual([]);
  expect(faultsOf(row.replace('.', ','))).toMatchObject([comma]);
  expect(faultsOf(`${row}\0\n${row}`)).toMatchObject([{ line: 2, message: expect.stringContaining('NUL') }]);
  const light = Buffer.from(`// a\n${'9 '.repeat(48)}1,00 1,00 0,30`);
  expect(readTimecyc(light, SAN_ANDREAS_MAP.timecyc).diagnostics).toMatchObject([comma]);
});

test('an empty file of light or of effects is told', () => {
  const { diagnostics } = readMap(SAN_ANDREAS_MAP, {
    listed: [],
    read: () => new Uint8Array(),
    entryNames: () => [],
    entry: () => undefined,
  });
  expect(diagnostics.map(({ file, message }) => `${file}: ${message}`)).toEqual([
    expect.stringMatching(/^data\/timecyc.dat: It has 0 of the 168 rows/),
    'models/effects.fxp: It has no effect in it.',
  ]);
});

test('a door leads to where the player then stands', () => {
  const door = (title) => [1, 2, 3, 0, 2, 2, 8, 4, 5, 6, 90, 3, 0, `"${title}"`, 12, 0, 0, 24];
  expect(readIpl(writeSections({ enex: [door('HOME'), door('')] }), 'linked').doors).toEqual([
    { name: 'HOME', area: 3, position: [4, 5, 6] },
  ]);
});

test('definitions read in the newer and the older form', () => {
  const definition = fc.record({
    id: fc.nat(19_999),
    name,
    dictionary: name,
    distance: fc.integer({ min: 1, max: 3000 }),
    flags: fc.nat(0x400000),
  });
  fc.assert(
    fc.property(definition, fc.nat(3), saving, (own, count, save) => {
      const distances = count === 0 ? own.distance : [count, own.distance, ...Array(count - 1).fill(400)];
      const start = [own.id, own.name, own.dictionary];
      const sections = {
        objs: [[...start, distances, own.flags]],
        tobj: [[...start, distances, own.flags, 20, 6]],
        anim: [[...start, 'moves', own.distance, own.flags]],
      };
      expect(readIde(save(writeSections(sections))).definitions).toEqual([
        { ...own, hours: null, isAnimated: false },
        { ...own, hours: [20, 6], isAnimated: false },
        { ...own, hours: null, isAnimated: true },
      ]);
    }),
  );
});

test('a list gives its paths in order, in one spelling', () => {
  fc.assert(
    fc.property(fc.array(name, { minLength: 1 }), saving, (parts, save) => {
      const path = parts.join('\\');
      const text = `# IDE no\r\nSPLASH x\r\nIDE ${path}\r\nCDIMAGE .\\${path}\r\n`;
      expect(readLoadList(save(Buffer.from(text)))).toEqual(
        ['ide', 'img'].map((kind) => ({ kind, path: parts.join('/') })),
      );
    }),
  );
});

test("light is read from each game's own columns", () => {
  const counting = Buffer.from(
    `// a\n/ b\n\n${Array.from({ length: 52 }, (_, column) => column).join('\t')}\n`,
  );
  const starts = ({ timecyc }) =>
    Object.values(readTimecyc(counting, timecyc).rows[0]).map((value) => value[0] ?? value);
  expect(starts(GTA3_MAP)).toEqual([0, 0, 3, 6, 9, 1, 24, 25]);
  expect(starts(VICE_CITY_MAP)).toEqual([0, 3, 12, 15, 18, 1, 33, 34]);
  const rgb = several(fc.nat(255), 3);
  fc.assert(
    fc.property(
      fc.record({ ambient: rgb, actors: rgb, top: rgb, bottom: rgb, filter: rgb }),
      saving,
      (row, save) => {
        const [light] = readTimecyc(save(writeTimecyc([row])), SAN_ANDREAS_MAP.timecyc).rows;
        expect(light).toMatchObject({
          ambient: row.ambient,
          actorAmbient: row.actors,
          skyTop: row.top,
          skyBottom: row.bottom,
        });
        expect(light.filter[1]).toBeCloseTo(1 + (row.filter[1] / 255) * (254 / 255));
      },
    ),
  );
});

test('effects keep their names, lengths and curves', () => {
  const keys = fc.array(several(eighths, 2));
  fc.assert(
    fc.property(fc.array(fc.tuple(name, fc.nat(9), keys)), (own) => {
      const file = writeEffects(
        own.map(([name, seconds, curve]) => ({
          name,
          seconds,
          emitters: [
            { texture: 'Puff', isAdditive: true, infos: { EMRATE: { RATE: curve }, SIZE: { SIZEX: curve } } },
          ],
        })),
      );
      const curvesOf = (keys) =>
        new Map(
          ['EMRATE RATE', 'SIZE SIZEX'].map((key, at) => [
            key,
            { keys, isLooped: false, isOverLife: at === 1 },
          ]),
        );
      expect(readEffects(file)).toMatchObject(
        own.map(([name, seconds, curve]) => ({
          name,
          seconds,
          emitters: [{ texture: 'puff', blend: [4, 1], curves: curvesOf(curve) }],
        })),
      );
    }),
  );
});

test('of the rules for clothes, only those for scenes count', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(name, name)), saving, (swaps, save) => {
      const rule = swaps.flatMap((swap) => [
        ['CUTS', ...swap],
        ['SETC', ...swap, 'x', '-'],
      ]);
      expect(readCutsceneClothes(save(writeSections({ rule })))).toEqual(new Map(swaps));
    }),
  );
});
