/** How `timecyc.dat` is laid out. Its rows run by weather, then by hour. */
export interface TimecycLayout {
  hours: readonly number[];
  weathers: readonly string[];
  usualWeather: number;
  /** The numbers that a row must have. */
  width: number;
  /** Where each value starts, from 0. The far clip is followed by the fog's start. */
  columns: { actorAmbient: number; sunlight?: number; skyTop: number; skyBottom: number; farClip: number };
  /** Each is an alpha and a colour. */
  filters: readonly number[];
  /** The rows after the last weather's, which a scene counts from 1. */
  extraColours: number;
}

/** What differs between the games' maps. Paths start at the game's folder, and are in lower case. */
export interface MapRecord {
  /** It is read after `data/default.dat`. */
  list: string;
  /** The game opens these before any that its lists name. */
  archives: readonly string[];
  /** Dictionaries that lie loose. They add to the one called `generic`, as a list's do. */
  generic: readonly string[];
  /** A `linked` row names its LOD, and has binary files beside it. The others have a scale, and perhaps an area. */
  rows: 'linked' | 'scaled' | 'scaled with area';
  /** Binary placements that no text file owns, and that a new game asks for. */
  requested: readonly string[];
  /** The flags of a definition. With no flag for two sides, every face has two. */
  flags: { twoSided?: number; unlit?: number };
  timecyc: TimecycLayout;
  effects?: { definitions: string; textures: string };
  /** Where the player is put together from clothes. */
  wardrobe?: { actor: string; archive: string; rules: string };
}

const EVERY_HOUR = Array.from({ length: 24 }, (_, hour) => hour);
const FIRST_WEATHERS = ['Sunny', 'Cloudy', 'Rainy', 'Foggy'];
const inRegion = (region: string, ...weathers: string[]): string[] =>
  weathers.map((weather) => `${weather}, ${region}`);

export const GTA3_MAP: MapRecord = {
  list: 'data/gta3.dat',
  archives: ['models/gta3.img'],
  generic: ['models/generic.txd'],
  rows: 'scaled',
  requested: [],
  flags: { unlit: 0x20 },
  timecyc: {
    hours: EVERY_HOUR,
    weathers: FIRST_WEATHERS,
    usualWeather: 0,
    width: 40,
    columns: { actorAmbient: 0, sunlight: 3, skyTop: 6, skyBottom: 9, farClip: 24 },
    filters: [],
    extraColours: 0,
  },
};

export const VICE_CITY_MAP: MapRecord = {
  ...GTA3_MAP,
  list: 'data/gta_vc.dat',
  rows: 'scaled with area',
  timecyc: {
    hours: EVERY_HOUR,
    weathers: [...FIRST_WEATHERS, 'Very sunny', 'Hurricane'],
    usualWeather: 0,
    width: 52,
    columns: { actorAmbient: 3, sunlight: 12, skyTop: 15, skyBottom: 18, farClip: 33 },
    filters: [],
    extraColours: 24,
  },
};

export const SAN_ANDREAS_MAP: MapRecord = {
  list: 'data/gta.dat',
  archives: ['models/gta3.img', 'models/gta_int.img'],
  generic: [],
  rows: 'linked',
  requested: ['crack.ipl'],
  flags: { twoSided: 0x200000 },
  timecyc: {
    hours: [0, 5, 6, 7, 12, 19, 20, 22],
    weathers: [
      ...inRegion('Los Santos', 'Very sunny', 'Sunny', 'Very sunny with smog', 'Sunny with smog', 'Cloudy'),
      ...inRegion('San Fierro', 'Sunny', 'Very sunny', 'Cloudy', 'Rainy', 'Foggy'),
      ...inRegion('Las Venturas', 'Sunny', 'Very sunny', 'Cloudy'),
      ...inRegion('countryside', 'Very sunny', 'Sunny', 'Cloudy', 'Rainy'),
      ...inRegion('desert', 'Very sunny', 'Sunny', 'Sandstorm'),
      'Under water',
    ],
    usualWeather: 1,
    width: 51,
    columns: { actorAmbient: 3, skyTop: 9, skyBottom: 12, farClip: 27 },
    filters: [40, 44],
    extraColours: 16,
  },
  effects: { definitions: 'models/effects.fxp', textures: 'models/effectspc.txd' },
  wardrobe: { actor: 'csplay', archive: 'models/player.img', rules: 'data/clothes.dat' },
};
