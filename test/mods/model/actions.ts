// Runs actions against a real catalog and against a simple model: a mod is the values that it sets, over its game's.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { tempFolder, writeFiles } from '../../support/temp.js';
import { uploadZip } from '../../support/uploads.js';
import { filesBelow, workbench } from '../../support/workbench.js';
import {
  cutOf,
  FILES,
  freshValue,
  gameFilesOf,
  mutationFor,
  NAMES,
  SCENES,
  sceneValuesOf,
  STOCK,
  valuesSeen,
  withoutGaps,
  WORDS,
} from './values.js';

const CHANGES = 'scenes { name kind changes } texts { name changes } files { name kind } settings';
const sceneOf = (name) => Object.keys(SCENES).find((scene) => name.startsWith(`${scene} `));

export class Run {
  /** A null in a mod takes the game's value away. */
  state = { game: { ...STOCK }, mods: { one: {}, two: {} } };
  /** The model before and after each change. */
  history = new Map();
  serial = 0;
  gameFolder = tempFolder(gameFilesOf(STOCK));

  constructor(readonly bench) {}

  own = (mod) => this.state.mods[mod];
  seen = (mod) => withoutGaps({ ...this.state.game, ...this.own(mod) });
  hides = (mod, scene) => this.own(mod)[`${scene} x`] === null;
  fresh = (mod, name) => freshValue(name, ++this.serial, this.own(mod)?.[name]);
  latest = async () =>
    (await this.bench.query('{ changes(first: 1) { nodes { number } } }')).changes.nodes[0].number;
  changesOf = async (mod) =>
    (await this.bench.query(`{ diff(from: "sa", to: "${mod}") { ${CHANGES} } }`)).diff;

  async exported(mod, as, bench = this.bench) {
    const out = tempFolder();
    await bench.catalog.export(mod, { as, out, name: 'Pack' });
    return filesBelow(out);
  }

  async check(mod, bench = this.bench, name = mod) {
    const source = await this.exported(name, 'source', bench);
    const files = FILES.map((path) => [`file ${path}`, source[`files/${path}`]?.toString()]);
    expect({ ...(await valuesSeen(bench, name)), ...withoutGaps(Object.fromEntries(files)) }).toEqual(
      this.seen(mod),
    );
  }

  /** A value that cannot be set now is left alone. */
  canSet(mod, name) {
    const scene = sceneOf(name) ?? (/^(description|speaker) /.test(name) && 'prolog1');
    return !(scene && this.hides(mod, scene)) && !(name.startsWith('new ') && this.own(mod)[name]);
  }

  async set({ mod, name }) {
    if (!this.canSet(mod, name)) return;
    const value = this.fresh(mod, name);
    if (name.startsWith('file ')) {
      const folder = tempFolder({ [name.slice(5)]: value });
      // A file that the catalog has never seen replaces none of the user's unasked.
      const { conflicts } = await this.bench.catalog.import(folder, { into: mod });
      expect(conflicts).toHaveLength(Number(name in this.own(mod)));
      if (conflicts.length > 0) await this.bench.catalog.import(folder, { into: mod, overwriteEdits: true });
    } else await this.bench.mutate(mutationFor(mod, name, value));
    this.own(mod)[name] = value;
  }

  async remove({ mod, name }) {
    const [scene, own] = [sceneOf(name), this.own(mod)];
    if (!(name in this.seen(mod)) || !(scene || /^(words|file|new) /.test(name))) return;
    if (name.startsWith('words ')) await this.bench.mutate(mutationFor(mod, name, null));
    else
      expect(await this.bench.run('remove', `${mod}/${scene ?? name.split(' ')[1]}`)).toMatchObject({
        status: 0,
      });
    if (!(name in STOCK)) delete own[name];
    else for (const gone of scene ? sceneValuesOf(scene) : [name]) own[gone] = null;
  }

  /** Re-importing a game never changes the list of what a mod changes. */
  async patchGame({ stock: name, side }) {
    const mods = Object.keys(this.state.mods);
    const before = await Promise.all(mods.map(this.changesOf));
    this.state.game[name] = this.fresh('', name);
    writeFiles(this.gameFolder, gameFilesOf(this.state.game));
    await this.bench.catalog.import(this.gameFolder);
    expect(await Promise.all(mods.map(this.changesOf))).toEqual(before);

    for (const mod of mods) {
      const clashes = name in this.own(mod) && !(sceneOf(name) && this.hides(mod, sceneOf(name)));
      const { collection } = await this.bench.query(
        `{ collection(name: "${mod}") { gameConflicts { id } } }`,
      );
      expect(collection.gameConflicts).toHaveLength(Number(clashes));
      if (!clashes) continue;
      await expect(this.exported(mod, 'source')).rejects.toMatchObject({ code: 'GAME_CONFLICT' });
      await this.bench.mutate(`collectionSettle(collection: "${mod}", prefer: ${side})`);
      if (side === 'B') delete this.own(mod)[name];
    }
    // What an earlier change was made on is no longer in the model.
    this.history.clear();
  }

  /** Undoing the latest change gives back exactly what the collection exported before it. */
  async doAndUndo(action) {
    const [state, number, before] = [
      structuredClone(this.state),
      await this.latest(),
      await this.exported(action.mod, 'source'),
    ];
    await this[action.inner](action);
    if ((await this.latest()) === number) return;
    expect(await this.latest()).toBe(number + 1);
    await this.bench.mutate(`changeUndo(number: ${number + 1})`);
    this.state = state;
    expect(await this.exported(action.mod, 'source')).toEqual(before);
  }

  /** An earlier change is undone unless a later one has changed the same. */
  async undoEarlier({ pick }) {
    const [number, { before, after }] = [...this.history][pick % this.history.size] ?? [0, {}];
    if (!number) return;
    const changed = Object.keys(before.mods).flatMap((mod) =>
      NAMES.filter((name) => before.mods[mod][name] !== after.mods[mod][name]).map((name) => [mod, name]),
    );
    const { userErrors } = await this.bench.attempt(`changeUndo(number: ${number})`);
    if (userErrors.length > 0) {
      expect(userErrors).toMatchObject([
        { code: 'CHANGE_NEEDED', message: expect.stringMatching(/because change \d+ \(\w/) },
      ]);
      // A scene that is taken out or put back rests on all of it.
      const isWhole = (mod, name) =>
        [before, after, this.state].some(({ mods }) => sceneOf(name) && mods[mod][name] === null);
      return expect(
        changed.some(([mod, name]) => this.own(mod)[name] !== after.mods[mod][name] || isWhole(mod, name)),
      ).toBe(true);
    }
    for (const [mod, name] of changed) {
      expect([after.mods[mod][name], before.mods[mod][name]]).toContain(this.own(mod)[name]);
      if (name in before.mods[mod]) this.own(mod)[name] = before.mods[mod][name];
      else delete this.own(mod)[name];
    }
    this.history.delete(number);
  }

  /** A mod that is exported and imported elsewhere has no difference from the original. */
  async sendElsewhere({ mod, form, isZip }) {
    const isInstallable = Object.keys(this.own(mod)).some(
      (name) => !/^(description|speaker|font|limit)/.test(name),
    );
    const files = await this.exported(mod, isInstallable ? form : 'source');
    const other = await workbench();
    await other.catalog.import(this.gameFolder);
    const report = await (isZip ? uploadZip(other, files) : other.add(files));
    expect(report).toMatchObject({ collections: ['pack'], conflicts: [] });
    await this.check(mod, other, 'pack');
    if (isInstallable)
      expect(shipped(await this.exported('pack', 'mod', other))).toEqual(
        shipped(await this.exported(mod, 'mod')),
      );
  }

  /** Only what was changed in a source is applied, whatever has happened in the catalog meanwhile. */
  async editSource(action) {
    const { mod, stock, name, side } = action;
    const scene = sceneOf(stock) ?? 'prolog1';
    const out = tempFolder();
    await this.bench.catalog.export(mod, { as: 'source', out });
    const made = existsSync(join(out, `scenes/${scene}.cut`)) ? valuesInCut(out, scene) : {};
    // Changing a value that the game has changed since would be a conflict with the game.
    const byHand = stock in made && made[stock] === this.seen(mod)[stock] ? stock : 'file readme.txt';
    const value = this.fresh(mod, byHand);
    if (byHand !== stock) writeFiles(out, { 'files/readme.txt': value });
    else writeFiles(out, { [`scenes/${scene}.cut`]: cutOf(scene, { ...made, [byHand]: value }) });
    const isRival = name === byHand;
    await this.set(action);

    const report = await this.bench.catalog.import(out);
    expect([report.collections, report.conflicts.length]).toEqual([[mod], Number(isRival)]);
    if (isRival)
      await this.bench.catalog.import(out, side === 'A' ? { keepEdits: true } : { overwriteEdits: true });
    if (!isRival || side === 'B') this.own(mod)[byHand] = value;
    expect(await this.bench.catalog.import(out)).toMatchObject({ changed: 0, conflicts: [] });
  }

  /** The same goes for a sheet. */
  async editSheet(action) {
    const { mod, stock, name, side } = action;
    const words = this.seen(mod)[stock];
    if (!WORDS.includes(stock) || !words || Object.keys(SCENES).some((scene) => this.hides(mod, scene)))
      return;
    const [sheet] = await this.bench.catalog.exportLines(mod, { format: 'csv' });
    const value = this.fresh(mod, stock);
    const files = [
      {
        name: sheet.name,
        bytes: Buffer.from(sheet.text.replace(new RegExp(`(${stock.slice(6)},.*,)${words}`), `$1${value}`)),
      },
    ];
    await this.set(action);

    const bringBack = (options) => this.bench.catalog.importLines(files, { into: mod, ...options });
    if (name === stock) await expect(bringBack({})).rejects.toMatchObject({ code: 'IMPORT_CONFLICT' });
    await bringBack(name === stock && (side === 'A' ? { keepEdits: true } : { overwriteEdits: true }));
    if (name !== stock || side === 'B') this.own(mod)[stock] = value;
  }

  /** A merge holds every change of both sides, or names a conflict. */
  async merge({ mod, side }) {
    const [a, b] = [this.own('one'), this.own('two')];
    const touches = (own, scene) => sceneValuesOf(scene).some((name) => name in own);
    const wholeScenes = Object.keys(SCENES).filter(
      (scene) =>
        this.hides('one', scene) !== this.hides('two', scene) && touches(a, scene) && touches(b, scene),
    );
    const clashes = NAMES.filter((name) => name in a && name in b && a[name] !== b[name] && name !== 'limit');
    const call = `collectionMerge(a: "one", b: "two", into: "${mod}"`;
    const { conflicts } = await this.bench.attempt(`${call}, dryRun: true)`, 'conflicts { id }');
    expect(conflicts.length > 0).toBe(wholeScenes.length + clashes.length > 0);
    await this.bench.mutate(`${call}, prefer: ${side})`);

    const [winner, loser] = side === 'A' ? [a, b] : [b, a];
    const kept = Object.entries(loser).filter(([name]) => !wholeScenes.includes(sceneOf(name)));
    this.state.mods[mod] = {
      ...Object.fromEntries(kept),
      ...winner,
      ...(a.limit && b.limit && { limit: Math.max(a.limit, b.limit) }),
    };
  }

  async removeAndRestore({ mod }) {
    const before = await this.exported(mod, 'source');
    await this.bench.mutate(`collectionRemove(collection: "${mod}")`);
    await this.bench.mutate(`collectionRestore(collection: "${mod}")`);
    expect(await this.exported(mod, 'source')).toEqual(before);
  }

  /** No action changes a value that its input did not change. */
  async take(action) {
    const [before, number] = [structuredClone(this.state), await this.latest()];
    await this[action.kind](action);
    if (['set', 'remove', 'merge'].includes(action.kind) && (await this.latest()) === number + 1)
      this.history.set(number + 1, { before, after: structuredClone(this.state) });
    await this.check(action.mod);
    const other = action.mod === 'one' ? 'two' : 'one';
    const values = Object.entries(this.seen(other)).filter(([name]) => !name.startsWith('file '));
    expect(await valuesSeen(this.bench, other)).toEqual(Object.fromEntries(values));
  }
}

/** The values of a source's .cut, which may have been made on an earlier game. */
function valuesInCut(out, scene) {
  const text = String(filesBelow(out)[`scenes/${scene}.cut`]);
  const durations = [...text.matchAll(/,(\d+),(\w+)/g)].map(([, ms, key]) => [`${scene} ${key}`, Number(ms)]);
  return { [`${scene} x`]: Number(/offset (\d+)/.exec(text)[1]), ...Object.fromEntries(durations) };
}

/** What the game would load, whose bytes must be the same wherever the mod was built. */
const shipped = (files) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => /^modloader\/(?!.*cutscene-mod)/.test(path)));
