/** Bit and file spelling of each flag. The bits come from the wiki alone; files hold only names. */
export const FLAGS = {
  FADE_BETWEEN_SECTION: { bit: 1, spelling: 'FADE_BETWEEN_SECTION' },
  NO_VEHICLE_LIGHTS: { bit: 2, spelling: 'NO_VEHICLE_LIGHTS' },
  SHORT_FADE_OUT: { bit: 4, spelling: 'SHORT_FADE_OUT' },
  LONG_FADE_OUT: { bit: 8, spelling: 'LONG_FADE_OUT' },
  DONT_FADE_IN: { bit: 16, spelling: 'FLAG_DONT_FADE_IN' },
  DONT_FADE_IN_FROM_GAME: { bit: 32, spelling: 'FLAG_DONT_FADE_IN_FROM_GAME' },
  USE_ONE_AUDIO: { bit: 64, spelling: 'FLAG_USE_ONE_AUDIO' },
  MUTE_MUSIC_PLAYER: { bit: 128, spelling: 'FLAG_MUTE_MUSIC_PLAYER' },
  LEAK_RADIO: { bit: 256, spelling: 'FLAG_LEAK_RADIO' },
  DONT_FADE_OUT: { bit: 512, spelling: 'FLAG_DONT_FADE_OUT' },
  NO_AMBIENT_LIGHTS: { bit: 1024, spelling: 'NO_AMBIENT_LIGHTS' },
  DONT_FADE_AUDIO_IN: { bit: 2048, spelling: 'FLAG_DONT_FADE_AUDIO_IN' },
  DONT_FADE_AUDIO_OUT: { bit: 4096, spelling: 'FLAG_DONT_FADE_AUDIO_OUT' },
} as const;

export type Flag = keyof typeof FLAGS;

export const FLAG_NAMES = Object.keys(FLAGS) as Flag[];

/** The flag that a file's word means, with or without its prefix; null when we do not know it. */
export function flagOf(spelling: string): Flag | null {
  const bare = spelling
    .toUpperCase()
    .replace(/^FLAG_/, '')
    .replace(/^(FADE_BETWEEN_SECTION)S$/, '$1');
  return FLAG_NAMES.find((flag) => flag === bare) ?? null;
}

export function flagMask(flags: readonly Flag[]): number {
  return flags.reduce((mask, flag) => mask | FLAGS[flag].bit, 0);
}
