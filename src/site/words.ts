import { episodeIn, type Game, GAMES } from '../core/game.js';
import { clock } from '../render/clock.js';

const LANGUAGE_TAGS: Record<string, string> = {
  american: 'en',
  english: 'en',
  french: 'fr',
  german: 'de',
  italian: 'it',
  spanish: 'es',
  russian: 'ru',
  japanese: 'ja',
};

/** For the `lang` attribute. Add-ons extend the names of GXT files, as in americanFF. */
export function languageTag(language: string): string | undefined {
  return Object.entries(LANGUAGE_TAGS).find(([name]) => language.startsWith(name))?.[1];
}

/** GXT files are named in lower case. */
export function languageNames(languages: string[]): string {
  return languages.map((name) => name.charAt(0).toUpperCase() + name.slice(1)).join(', ');
}

export function gameTitle(game: Game): string {
  return GAMES[game].title;
}

export function collectionTitle({ name, game }: { name: string; game: Game | null }): string {
  return game ? (episodeIn(name)?.title ?? gameTitle(game)) : 'DirectX files';
}

/** With at most `decimals` decimals, and no trailing zeros. */
export function decimal(value: number, decimals = 2): string {
  return String(Number(value.toFixed(decimals)));
}

export function point({ x, y, z }: { x: number; y: number; z: number }): string {
  return [x, y, z].map((value) => decimal(value)).join(', ');
}

export function fileSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${decimal(bytes / 1024, 1)} KB` : `${decimal(bytes / 1024 ** 2, 1)} MB`;
}

const MOST_BILLED = 3;

/** Stands in for a description that nobody has written. */
export function billing(cast: { model: { name: string } }[]): string {
  const models = [...new Set(cast.map(({ model }) => model.name))];
  if (models.length === 0) return '';
  const others = models.length - MOST_BILLED;
  return `With ${models.slice(0, MOST_BILLED).join(', ')}${others > 0 ? ` and ${others} more` : ''}`;
}

const MOST_NAMED_SETS = 4;

export function setNames(sets: { name: string | null }[]): string {
  const names = sets.flatMap(({ name }) => name ?? []);
  return names.slice(0, MOST_NAMED_SETS).join(', ') + (names.length > MOST_NAMED_SETS ? ', …' : '');
}

/** The sum of the lengths that are known, and how many are not. False where none is. */
export function totalLength(scenes: readonly { durationMs: number | null }[]): string | false {
  const totalMs = scenes.reduce((total, { durationMs }) => total + (durationMs ?? 0), 0);
  const unknown = scenes.filter(({ durationMs }) => durationMs === null).length;
  return totalMs > 0 && clock(totalMs) + (unknown > 0 ? ` + ${unknown} unknown` : '');
}
