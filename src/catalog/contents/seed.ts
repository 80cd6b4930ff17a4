import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Game } from '../../core/game.js';
import { missionTitleOf, type SceneScript } from '../../scenes/script.js';
import type { TextSource } from '../../scenes/subtitle-text.js';

export interface SeedScene {
  name: string;
  description?: string;

  aliases?: string[];
}

export interface ScriptCommand {
  game: Game;
  name: string;
  opcode: string | null;
  description: string | null;
}

const SEED = new URL('../../../seed/', import.meta.url);

export const readSeed = <T>(name: string): T => JSON.parse(readFileSync(new URL(name, SEED), 'utf8')) as T;

export const DEMO_FOLDER = fileURLToPath(new URL('demo/', SEED));
export const DEMO_MAP_FOLDER = fileURLToPath(new URL('demo-map/', SEED));
export const DEMO_SOUND_FOLDER = fileURLToPath(new URL('demo-sound/', SEED));
export const SAN_ANDREAS_SCENES = readSeed<{ scenes: SeedScene[] }>('san-andreas-scenes.json').scenes;
export const SCRIPT_COMMANDS = readSeed<{ commands: ScriptCommand[] }>('script-commands.json').commands;

/** The wiki's misspellings of San Andreas scene names, and the real names. */
export const SCENE_ALIASES: ReadonlyMap<string, string> = new Map(
  SAN_ANDREAS_SCENES.flatMap(({ name, aliases = [] }) => aliases.map((alias) => [alias, name] as const)),
);

const BUILT_IN_SCENES: Partial<Record<Game, readonly SeedScene[]>> = { SAN_ANDREAS: SAN_ANDREAS_SCENES };

/** The list of a game's scenes that comes with the program, if one does. */
export function builtInScenesOf(game: Game): readonly SeedScene[] {
  return BUILT_IN_SCENES[game] ?? [];
}

export function aliasesOf(game: Game, name: string): string[] {
  return builtInScenesOf(game).find((scene) => scene.name === name)?.aliases ?? [];
}

/** A scene's name, given that or one of its aliases. */
export function realNameOf(game: Game, name: string): string {
  return builtInScenesOf(game).find(({ aliases }) => aliases?.includes(name))?.name ?? name;
}

/** Where the game's own script plays a scene. */
export interface StockMission {
  title: string;
  number: number;
  /** Grows from each scene of a game to the next. */
  order: number;
}

type SeedMissions = Partial<Record<Game, { number: number; title: string; scenes: string[] }[]>>;

const STOCK_MISSIONS = new Map<string, StockMission>(
  Object.entries(readSeed<{ games: SeedMissions }>('missions.json').games).flatMap(([game, missions]) =>
    missions
      .flatMap(({ scenes, ...mission }) => scenes.map((scene) => ({ scene, mission })))
      .map(({ scene, mission }, order) => [`${game} ${scene}`, { ...mission, order }] as const),
  ),
);

export function stockMissionOf(game: Game, name: string): StockMission | undefined {
  return STOCK_MISSIONS.get(`${game} ${name}`);
}

/** A scene's mission where the user has set none: the script's title, or else the built-in one. */
export function gameMissionOf(
  { game, name }: { game: Game; name: string },
  script: SceneScript | undefined,
  texts: readonly TextSource[],
  language?: string | null,
): string | null {
  return missionTitleOf(script, texts, language) ?? stockMissionOf(game, name)?.title ?? null;
}

export const DESCRIPTION_CREDIT =
  'Scene descriptions come from the article "Катсцены" (Cutscenes) of the wiki at gtamodding.ru, translated from Russian by a language model.';

/** The credit that is due where a scene still has the description of the built-in list. */
export function creditOf({ game, description }: { game: Game; description: string | null }): string | null {
  const isBuiltIn = builtInScenesOf(game).some((scene) => scene.description === description);
  return isBuiltIn ? DESCRIPTION_CREDIT : null;
}
