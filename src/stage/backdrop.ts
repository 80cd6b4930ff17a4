/** The colours of the empty set, which the player and the stills share. The sky runs from the horizon upwards. */
export const BACKDROP = {
  sky: ['#c29a8a', '#77769b', '#3d5280', '#1d2a4a'],
  /** The sine of the height at which the sky has each of its colours. */
  skyHeights: [0, 0.07, 0.22, 0.6],
  floor: '#3a4654',
  grid: '#526274',
} as const;
