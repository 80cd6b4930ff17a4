export const GAMES = {
  GTA3: { title: 'GTA III', collection: 'gta3' },
  VICE_CITY: { title: 'Vice City', collection: 'vc' },
  SAN_ANDREAS: { title: 'San Andreas', collection: 'sa' },
  LIBERTY_CITY_STORIES: { title: 'Liberty City Stories', collection: 'lcs' },
  VICE_CITY_STORIES: { title: 'Vice City Stories', collection: 'vcs' },
  GTA4: { title: 'GTA IV', collection: 'iv' },
} as const;

export type Game = keyof typeof GAMES;

export const STORIES_GAMES: readonly Game[] = ['LIBERTY_CITY_STORIES', 'VICE_CITY_STORIES'];

/** The games whose archives are two files, an `.img` and a `.dir`. */
export const V1_ARCHIVE_GAMES: readonly Game[] = ['VICE_CITY', 'GTA3', ...STORIES_GAMES];

/** All but GTA IV, the likeliest first. */
export const CLASSIC_GAMES: readonly Game[] = ['SAN_ANDREAS', ...V1_ARCHIVE_GAMES];
