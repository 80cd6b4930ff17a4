import { InputError } from '../core/input-error.js';
import type { Vec3 } from '../formats/records/fields.js';
import type { ScriptObject } from '../formats/scm/loads.js';
import type { SceneLoad } from '../formats/scm/read.js';
import type { Wait } from '../formats/scm/waits.js';
import { resolveTexts, type TextSource } from './subtitle-text.js';

/** What a game's scripts say of one scene. */
export interface SceneScript {
  loads: SceneLoad[];
  /** The GXT key of its mission's title. */
  titleKey: string | null;
  /** The text tables that are loaded for it. */
  tables: string[];
  /** These four are of III and Vice City, which have no `.cut`. */
  offset: Vec3 | null;
  cast: ScriptObject[];
  uncompressed: string[];
  waits: Wait[];
}

/** By script and scene. These missions of San Andreas have several titles, or show theirs in another way. */
const STOCK_TITLE_KEYS = new Map([
  ['BCESAR4 bcesar4', 'BCESAR4'],
  ['BCESAR4 bcesa4w', 'BCESAR4'],
  ['BCESAR4 bcesar5', 'BCES4_2'],
  ['BCESAR4 bcesa5w', 'BCES4_2'],
  ...[1, 2, 3, 4].map((date) => [`CATALIN cat_${date}`, `CATCUT${date}`] as const),
]);

/** These missions of San Andreas set their area in a way that the order of their code hides. */
const STOCK_AREAS = new Map([
  ['garag1c', 1],
  ['garag3a', 1],
  ['scrash2', 1],
  ['synd_4b', 3],
  ['cas_2', 11],
]);
const LAST_AREA = 255;

export function scriptedAreaOf(script: SceneScript | undefined): number | undefined {
  const [load] = script?.loads ?? [];
  return (load?.mission != null ? STOCK_AREAS.get(load.scene) : undefined) ?? load?.area ?? undefined;
}

/** As it is stored. */
export function requireArea(typed: string): string {
  if (/^\d+$/.test(typed) && Number(typed) <= LAST_AREA) return String(Number(typed));
  const message = `An area is a whole number from 0, which is outdoors, to ${LAST_AREA}, and not "${typed}".`;
  throw new InputError('INVALID_VALUE', message, { field: ['area'] });
}

/** `modelNames` names the ordinary models by id. Where several loads speak, the first counts. */
export function sceneScriptOf(
  loads: SceneLoad[],
  modelNames: ReadonlyMap<number, string>,
  waits: Wait[] = [],
): SceneScript {
  const staged = loads.find(({ cast }) => cast.length > 0);
  const [titleKey = null] = loads.flatMap(
    ({ script, scene, titleKeys }) => STOCK_TITLE_KEYS.get(`${script} ${scene}`) ?? titleKeys,
  );
  return {
    loads,
    titleKey,
    tables: [...new Set(loads.flatMap(({ tables }) => tables))],
    offset: loads.find(({ offset }) => offset)?.offset ?? null,
    cast: (staged?.cast ?? []).map((object) => ({
      ...object,
      model: object.model ?? modelNames.get(object.modelId) ?? null,
    })),
    uncompressed: staged?.uncompressed ?? [],
    waits,
  };
}

/** All that the lines of a scene need of its script. */
export const scriptOfWaits = (waits: Wait[]): SceneScript => sceneScriptOf([], new Map(), waits);

/** The words of a key of the game's main table: in the language wanted, else in English, else in any. */
export function labelOf(
  sources: readonly TextSource[],
  key: string,
  language?: string | null,
): string | null {
  const texts = resolveTexts(sources, [{ key, scriptTables: [] }])
    .flat()
    .filter(({ text }) => text?.trim());
  const [chosen = texts[0]] = [language?.toLowerCase(), 'american', 'english'].flatMap((wanted) =>
    texts.filter((text) => text.language === wanted),
  );
  return chosen?.text?.replace(/\s+/g, ' ').trim() ?? null;
}

/** III shows its titles between quotes, which are no part of them. */
export function missionTitleOf(
  script: SceneScript | undefined,
  sources: readonly TextSource[],
  language?: string | null,
): string | null {
  const title = script?.titleKey ? labelOf(sources, script.titleKey, language) : null;
  return title?.replace(/^'(.+)'$/, '$1') ?? null;
}
