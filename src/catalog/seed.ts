import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Game } from '../core/game.js';

export interface SeedScene {
  name: string;
  description?: string;
  mission?: string;
  aliases?: string[];
}

export interface ScriptCommand {
  game: Game;
  name: string;
  opcode: string | null;
  description: string | null;
}

const SEED = new URL('../../seed/', import.meta.url);

const readSeed = <T>(name: string): T => JSON.parse(readFileSync(new URL(name, SEED), 'utf8')) as T;

export const DEMO_FOLDER = fileURLToPath(new URL('demo/', SEED));
export const SAN_ANDREAS_SCENES = readSeed<{ scenes: SeedScene[] }>('san-andreas-scenes.json').scenes;
export const SCRIPT_COMMANDS = readSeed<{ commands: ScriptCommand[] }>('script-commands.json').commands;

/** The wiki's misspellings of San Andreas scene names, and the real names. */
export const SCENE_ALIASES: ReadonlyMap<string, string> = new Map(
  SAN_ANDREAS_SCENES.flatMap(({ name, aliases = [] }) => aliases.map((alias) => [alias, name] as const)),
);

export function aliasesOf(game: Game, name: string): string[] {
  if (game !== 'SAN_ANDREAS') return [];
  return [...SCENE_ALIASES].flatMap(([alias, real]) => (real === name ? [alias] : []));
}
