import { GAMES, type Game } from '../formats/game.js';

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

export function gameTitle(game: Game | null): string {
  return game ? GAMES[game].title : 'Animation files';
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
