import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it, test } from '@jest/globals';
import { SCRIPT_COMMANDS } from '../src/catalog/contents/seed.js';
import { GAMES } from '../src/core/game.js';
import { largestTranslation } from '../src/formats/ifp/keys.js';
import { readIfp } from '../src/formats/ifp/read.js';
import { gta4Hash, sanAndreasHash } from './support/gxt-builder.js';
import { unpackGxt } from './support/gxt-reader.js';

const seedUrl = (path: string) => new URL(`../seed/${path}`, import.meta.url);
const bytesOf = (path: string) => readFileSync(seedUrl(path));
const textOf = (path: string) => bytesOf(path).toString();
const filesOf = (collection: string) => readdirSync(seedUrl(`demo/${collection}`));
const scenesOf = (collection: string) =>
  filesOf(collection).flatMap((file) => /^(.*)\.cut$/.exec(file)?.[1] ?? []);

describe('the San Andreas scene list', () => {
  const { credit, scenes } = JSON.parse(textOf('san-andreas-scenes.json'));

  it("has the wiki's 148 scenes under names that the game can load, and credits it", () => {
    expect(new Set(scenes.map(({ name }) => name)).size).toBe(148);
    expect(scenes.filter(({ name }) => !/^[a-z\d_]{1,7}$/.test(name))).toEqual([]);
    expect(credit).toContain('gtamodding.ru');
  });

  it("keeps the wiki's two misspellings as aliases", () => {
    expect(scenes.filter(({ aliases }) => aliases)).toEqual([
      { name: 'crasv2a', aliases: ['crashv2a'] },
      { name: 'crasv2b', aliases: ['crashv2b'] },
    ]);
  });
});

describe('the script commands', () => {
  const { commands } = JSON.parse(textOf('script-commands.json'));

  it.each(Object.keys(GAMES))('name each command of %s once', (game) => {
    const own = commands.filter((command) => command.game === game);
    const opcodes = own.flatMap(({ opcode }) => opcode ?? []);
    expect(own.length).toBeGreaterThan(0);
    expect(new Set(own.map(({ name }) => name)).size).toBe(own.length);
    expect(new Set(opcodes.filter((opcode) => /^[\dA-F]{4}$/.test(opcode))).size).toBe(
      game === 'GTA4' ? 0 : own.length,
    );
  });
});

describe('the demo', () => {
  const paths = ['demo-sa', 'demo-iv'].flatMap((name) => filesOf(name).map((file) => `demo/${name}/${file}`));

  it('stays under 2 MB, models and all', () => {
    expect(paths.reduce((sum, path) => sum + bytesOf(path).length, 0)).toBeLessThan(2_000_000);
  });

  it('keeps its CRLF line ends through a checkout', () => {
    expect(paths.filter((path) => /\.(cut|dat)$/.test(path) && /(?<!\r)\n/.test(textOf(path)))).toEqual([]);
  });

  it.each(['demo-sa', 'demo-iv'])('describes every scene of %s', (collection) => {
    const firstColumn = textOf(`demo/${collection}/scenes.csv`).match(/^\w+/gm) ?? [];
    expect(firstColumn.toSorted()).toEqual(['name', ...scenesOf(collection)].toSorted());
  });
});

describe.each(scenesOf('demo-sa'))('demo-sa/%s', (scene) => {
  const cut = textOf(`demo/demo-sa/${scene}.cut`);
  const rows = (section: string) =>
    new RegExp(`^${section}\r\n(.*?)^end`, 'ms').exec(cut)?.[1].match(/.+/g) ?? [];
  const bytes = bytesOf(`demo/demo-sa/${scene}.ifp`);
  const ifp = readIfp(bytes);

  it('has a package of its name, with an animation for each cast pair', () => {
    expect(ifp).toMatchObject({ format: 'ANPK', name: scene, diagnostics: [] });
    expect(ifp.animations.map(({ name }) => name)).toEqual(
      rows('model').flatMap((row) => row.split(', ').slice(2)),
    );
  });

  it('leaves uncompressed exactly what travels too far for 16 bits', () => {
    const far = ifp.animations.filter((animation) => largestTranslation(bytes, animation) >= 32);
    expect(rows('uncompress')).toEqual(far.map(({ name }) => name));
  });

  it('ends every camera track and animation together, after the last subtitle', () => {
    const cameraEnds = textOf(`demo/demo-sa/${scene}.dat`).match(/^[\d.]+(?=f.*\r\n;)/gm) ?? [];
    const [{ durationMs }] = ifp.animations;
    const [start, length] = (rows('text').at(-1) ?? '').split(',').map(Number);
    expect(cameraEnds.map((seconds) => Number(seconds) * 1000)).toEqual(Array(4).fill(durationMs));
    expect(ifp.animations.filter((animation) => animation.durationMs !== durationMs)).toEqual([]);
    expect(start + length).toBeLessThan(durationMs);
  });

  it.each(['american', 'french'])('has %s words for each subtitle', (language) => {
    const tables = [...unpackGxt(bytesOf(`demo/demo-sa/${language}.gxt`)).values()];
    const keys = rows('text').map((row) => row.split(',')[2]);
    expect(keys.filter((key) => !tables.some((table) => table.has(sanAndreasHash(key))))).toEqual([]);
  });
});

describe('demo-iv', () => {
  const cuts = scenesOf('demo-iv').map((scene) => textOf(`demo/demo-iv/${scene}.cut`));
  const rows = (cut: string, tag: string) =>
    [...cut.matchAll(new RegExp(`\\[${tag}\\]([^[]*)`, 'g'))].flatMap(
      ([, block]) => block.match(/.+/g) ?? [],
    );

  it('has words for each subtitle in the table that its scene names', () => {
    const tables = unpackGxt(bytesOf('demo/demo-iv/american.gxt'));
    for (const cut of cuts) {
      const table = tables.get(rows(cut, 'MISSION_TEXT_NAME')[0]);
      expect(rows(cut, 'TEXT').filter((row) => !table?.has(gta4Hash(row.split('\t')[2])))).toEqual([]);
    }
  });

  it('fills every tag but TIME, which is always empty', () => {
    const tags =
      `CUTSCENE_HEADER OFFSET DURATION ANIM MODELS VEHICLE_DETAILS VEHICLE_REMOVAL CAMCORDER VARIATION
      REMOVE FIXUP CAMERA AUDIO TEXT ATTACHMENT PROPS FLAGS LIGHTS DRAW_DISTANCE EFFECTS BLOCKING_BOUNDS
      EXTRA_ROOM MAX_PEDS MAX_CARS TIMECYCLE_MODIFIER_NAME PLAYER_START MISSION_TEXT_NAME ORIENT TIME
      ANIMRANGE COMPRESSION`.split(/\s+/);
    expect(tags.filter((tag) => rows(cuts.join(''), tag).length === 0)).toEqual(['TIME']);
  });
});

test('every script command has a description', () => {
  expect(SCRIPT_COMMANDS.filter(({ description }) => !description)).toEqual([]);
});
