export const GAMES = {
  GTA3: { title: 'GTA III', collection: 'gta3' },
  VICE_CITY: { title: 'Vice City', collection: 'vc' },
  SAN_ANDREAS: { title: 'San Andreas', collection: 'sa' },
  LIBERTY_CITY_STORIES: { title: 'Liberty City Stories', collection: 'lcs' },
  VICE_CITY_STORIES: { title: 'Vice City Stories', collection: 'vcs' },
  GTA4: { title: 'GTA IV', collection: 'iv' },
} as const;

export type Game = keyof typeof GAMES;
