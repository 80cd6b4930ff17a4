// Which scene and key a row is about.
import { groupBy } from '../../../core/group-by.js';
import { InputError } from '../../../core/input-error.js';
import { count } from '../../../core/wording.js';
import { MAIN_TABLE } from '../../../formats/gxt/document.js';
import { findString } from '../../../formats/gxt/look-up.js';
import type { LineRow } from '../../../formats/sheet/row.js';
import { wasExported } from '../../../formats/sheet/stamp.js';
import { TAG } from '../../../formats/subtitles/read.js';
import { sameName } from '../../../scenes/records.js';
import { tablesFor } from '../../../scenes/subtitle-text.js';
import { requireCollection, type Collection } from '../../contents/collections.js';
import { sceneNamesFor } from '../../contents/ids.js';
import { namesNear } from '../../contents/look-ups/near-names.js';
import { keyedSubtitlesOf, type KeyedSubtitle } from '../../contents/look-ups/scene-contents.js';
import { scenesWithInherited, type SceneRow } from '../../contents/look-ups/scenes.js';
import { looksMadeFor } from '../../contents/text/free-keys.js';
import type { GameText } from '../../contents/text/game-text.js';
import { subtitlesOfScenes } from '../../db/sql/scenes.js';
import type { Db } from '../../db/store.js';
import { refuseRow, TimingPlan } from './timing-plan.js';

/** Looking for near names is slow, and a sheet can have a wrong one in every row. */
const MOST_SEARCHES = 100;

const scenesByName = (db: Db, collection: Collection): Map<string, SceneRow> =>
  new Map(scenesWithInherited(db, collection).map((scene) => [scene.name, scene]));

export class RowScenes {
  readonly plans = new Map<string, TimingPlan>();
  private readonly scenes: Map<string, SceneRow>;
  private gameScenes: Map<string, SceneRow> | undefined;
  private users: Map<string, SceneRow[]> | undefined;
  private searches = 0;

  constructor(
    private readonly db: Db,
    private readonly mod: Collection,
    private readonly texts: readonly GameText[],
  ) {
    this.scenes = scenesByName(db, mod);
  }

  /** The scenes that show each key, in upper case. */
  private get scenesByKey(): Map<string, SceneRow[]> {
    if (this.users) return this.users;
    const byId = new Map(Array.from(this.scenes.values(), (scene) => [scene.assetId, scene]));
    const groups = groupBy(subtitlesOfScenes(this.db, [...byId.keys()]), ({ key }) => key.toUpperCase());
    return (this.users = new Map(
      groups.map(([key, own]) => [key, [...new Set(own.flatMap(({ sceneId }) => byId.get(sceneId) ?? []))]]),
    ));
  }

  private near(name: string, names: Iterable<string>): string[] {
    return this.searches++ < MOST_SEARCHES
      ? namesNear(
          name,
          Array.from(names, (own) => own.toLowerCase()),
        )
      : [];
  }

  private subtitlesOf(scene: SceneRow | undefined): KeyedSubtitle[] {
    return (scene && keyedSubtitlesOf(this.db, [scene.assetId], this.mod).get(scene.assetId)) ?? [];
  }

  /** A game's own scene is the game's until it is changed. */
  private gameSceneOf(scene: SceneRow): SceneRow | undefined {
    if (!this.mod.base) return scene.revision > 1 ? undefined : scene;
    return (this.gameScenes ??= scenesByName(this.db, requireCollection(this.db, this.mod.base))).get(
      scene.name,
    );
  }

  private sceneOf({ scene: typed, key, startMs, durationMs }: LineRow): SceneRow | undefined {
    if (typed === undefined) {
      if (!key) refuseRow('The row has neither a key nor a scene.');
      const users = this.scenesByKey.get(key.toUpperCase()) ?? [];
      if (users.length !== 1 && (startMs ?? durationMs) !== undefined)
        refuseRow(
          `${count(users.length, 'scene')} show ${key}, so a row with times must name its scene.${this.isKnown(key) ? '' : this.nearKeys(key)}`,
        );
      return users[0];
    }
    const name = typed.replace(/^.*[/\\]|\.cut$/g, '');
    const scene = sceneNamesFor(name)
      .map((real) => this.scenes.get(real))
      .find(Boolean);
    if (scene?.revision) return scene;
    const near = this.near(name, this.scenes.keys()).filter((other) => other !== name);
    const advice = near.length > 0 ? ` Near names: ${near.join(', ')}.` : '';
    throw new InputError(
      'NOT_FOUND',
      `"${this.mod.name}" and its game have no files for a scene "${name}".${advice}`,
    );
  }

  /** Undefined for a line that no scene shows. */
  planFor(row: LineRow): TimingPlan | undefined {
    const scene = this.sceneOf(row);
    if (!scene) return undefined;
    if (!this.plans.has(scene.name)) {
      const [own, games] = [this.subtitlesOf(scene), this.gameSceneOf(scene)];
      this.plans.set(
        scene.name,
        new TimingPlan(scene, own, games?.assetId === scene.assetId ? own : this.subtitlesOf(games)),
      );
    }
    return this.plans.get(scene.name);
  }

  /** Whether any text has the key, or any scene shows it. */
  isKnown(key: string): boolean {
    return (
      this.texts.some(({ gxt }) => findString(gxt, key).length > 0) || this.scenesByKey.has(key.toUpperCase())
    );
  }

  /** Such as " Near keys: A, B.", from among these subtitles or else all. Empty if there are none. */
  nearKeys(key: string, among?: readonly KeyedSubtitle[]): string {
    const near = this.near(key, among ? new Set(among.map((own) => own.key)) : this.scenesByKey.keys());
    return near.length > 0 ? ` Near keys: ${near.slice(0, 3).join(', ').toUpperCase()}.` : '';
  }

  private couldHaveWritten({ scene, subtitles, games }: TimingPlan, tag: string): boolean {
    if ([...subtitles, ...games].some(({ key }) => sameName(key, tag)) || looksMadeFor(scene.name, tag))
      return true;
    const isInScenesTable = (text: GameText): boolean =>
      findString(text.gxt, tag).some(
        ({ table }) => table !== MAIN_TABLE && tablesFor(text, subtitles).includes(table),
      );
    return /[\d_]/.test(tag) && this.texts.some(isInScenesTable);
  }

  /** What a cue has in brackets is its key only if we could have written it there. "[Laughs]" is part of the words. */
  withKeyOfTag(row: LineRow, plan: TimingPlan | undefined): LineRow {
    const { tag, stamp } = row;
    if (!tag || !plan) return row;
    if (!(stamp && wasExported(stamp, 'key', tag.toUpperCase())) && !this.couldHaveWritten(plan, tag)) {
      const near = /[\d_]/.test(tag) && this.nearKeys(tag, plan.subtitles);
      return near ? refuseRow(`"${plan.scene.name}" shows no ${tag}.${near} A new cue needs no key.`) : row;
    }
    const words = Array.from(row.words, ([language, own]) => [language, own.replace(TAG, '')] as const);
    return { ...row, key: tag, words: new Map(words.filter(([, own]) => own !== '')) };
  }
}
