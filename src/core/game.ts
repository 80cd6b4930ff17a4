import { GTA3_MAP, type MapRecord, SAN_ANDREAS_MAP, VICE_CITY_MAP } from './game-maps.js';
import { GTA3_TRACKS, SAN_ANDREAS_TRACKS, type Tracks, VICE_CITY_TRACKS } from './tracks.js';

export type Game =
  'GTA3' | 'VICE_CITY' | 'SAN_ANDREAS' | 'LIBERTY_CITY_STORIES' | 'VICE_CITY_STORIES' | 'GTA4';

/** A GXT layout and a script format are each named after the game that brought them. */
export type TextLayout = 'GTA3' | 'VICE_CITY' | 'SAN_ANDREAS' | 'GTA4';
export type ScriptFormat = 'GTA3' | 'VICE_CITY' | 'SAN_ANDREAS';

/** An add-on with scenes and text of its own, which get a collection of their own. */
export interface Episode {
  title: string;
  collection: string;
  folder: string;
}

/** Paths from the game's folder. */
export interface ModPlaces {
  /** The mod's own folder. */
  folder: string;
  archive: string;
  textFolder: string;
}

export interface ModShipping {
  /** Whether a mod's archive replaces the game's, and so holds every scene, or lies over it. */
  archive: 'whole' | 'changes';
  /** Whether it can bring a CLEO script that plays its scenes. */
  hasTryScript?: true;
  places(mod: string, episode?: Episode): ModPlaces;
}

/** All that differs between the games. Code asks this record, and never compares with a game's name. */
export interface GameRecord {
  title: string;
  /** The collection that holds the game's own files. */
  collection: string;
  episodes: readonly Episode[];
  executables: readonly string[];
  /** Of its IMG archives. One of version 1 is two files, an `.img` and a `.dir`. */
  archiveVersion: 1 | 2 | 3;
  /** A classic scene has one camera file and one animation file. The other kind has parts and sections. */
  sceneFormat: 'classic' | 'gta4';
  /** Null where there is no `.cut`, and the mission script sets the offset, the cast and the subtitles. */
  cut: { dialect: 'plain' | 'stories' | 'gta4'; subtitlesGiveEnd?: true } | null;
  cameraDialect: 'lines' | 'stream';
  /**
   * How it loads a scene's IFP. By `package`, it looks the package up under the scene's name, binds each
   * animation to one actor, compresses those that the `.cut` does not exempt, and reads every IFP format.
   * Otherwise it reads ANPK alone.
   */
  ifpLoading: 'package' | 'plain' | null;
  /** `font` is given where the game draws other letters than its layout's first game. */
  text: { layout: TextLayout; font?: 'stories'; isReadOnly?: true };
  /** The names of the GXT files that its PC release loads. */
  languages?: readonly string[];
  /** Null where its scripts are not read. Streamed ones lie in an archive beside `main.scm`. */
  scripts: { format: ScriptFormat; areStreamed?: true } | null;
  /** Interiors float high above the map, or stand inside their buildings, in an area that the script names. */
  interiors: 'sky' | 'area' | null;
  /** Given where its map can be read. */
  map?: MapRecord;
  /** Those that a limit adjuster can raise, besides the ones that the rows of its `.cut` state. */
  limits: Readonly<Record<string, number>>;
  longestSceneName?: number;
  /** They have tracks, and no script loads them. */
  spareSceneNames?: readonly string[];
  /** In font codes, markup included. Its buffer has room for one more, the closing zero. */
  longestSubtitle?: number;
  /** Its Mod Loader takes a `.dat` in a folder named `*.img` for another kind of file. */
  misreadsLooseCameras?: true;
  /** Left out where its sound is not read. */
  tracks?: Tracks;
  /** Null where no installable mod can be made. */
  mods: ModShipping | null;
}

// A camera has 800 floats a block, the count among them.
const EARLY_LIMITS = { scalarCameraKeys: 199, vectorCameraKeys: 79, archiveEntries: 512 };

const WESTERN_LANGUAGES = ['american', 'french', 'german', 'italian', 'spanish'];

const MOD_LOADER: ModShipping = {
  archive: 'whole',
  places: (mod) => ({
    folder: `modloader/${mod}`,
    archive: `modloader/${mod}/anim/cuts.img`,
    textFolder: `modloader/${mod}/text`,
  }),
};

export const GAMES: Readonly<Record<Game, GameRecord>> = {
  GTA3: {
    title: 'GTA III',
    collection: 'gta3',
    episodes: [],
    executables: ['gta3.exe'],
    archiveVersion: 1,
    sceneFormat: 'classic',
    cut: null,
    cameraDialect: 'stream',
    ifpLoading: 'plain',
    text: { layout: 'GTA3' },
    languages: WESTERN_LANGUAGES,
    scripts: { format: 'GTA3' },
    map: GTA3_MAP,
    interiors: 'sky',
    limits: EARLY_LIMITS,
    longestSceneName: 7,
    longestSubtitle: 255,
    tracks: GTA3_TRACKS,
    mods: MOD_LOADER,
  },
  VICE_CITY: {
    title: 'Vice City',
    collection: 'vc',
    episodes: [],
    executables: ['gta-vc.exe'],
    archiveVersion: 1,
    sceneFormat: 'classic',
    cut: null,
    cameraDialect: 'stream',
    ifpLoading: 'plain',
    text: { layout: 'VICE_CITY' },
    languages: WESTERN_LANGUAGES,
    scripts: { format: 'VICE_CITY' },
    map: VICE_CITY_MAP,
    interiors: 'area',
    limits: EARLY_LIMITS,
    longestSceneName: 7,
    longestSubtitle: 255,
    tracks: VICE_CITY_TRACKS,
    mods: MOD_LOADER,
  },
  SAN_ANDREAS: {
    title: 'San Andreas',
    collection: 'sa',
    episodes: [],
    executables: ['gta_sa.exe', 'gta-sa.exe'],
    archiveVersion: 2,
    sceneFormat: 'classic',
    cut: { dialect: 'plain' },
    cameraDialect: 'lines',
    ifpLoading: 'package',
    text: { layout: 'SAN_ANDREAS' },
    languages: WESTERN_LANGUAGES,
    scripts: { format: 'SAN_ANDREAS', areStreamed: true },
    map: SAN_ANDREAS_MAP,
    interiors: 'sky',
    limits: { spareModels: 20, archiveEntries: 512, loadedAnimations: 2500 },
    longestSceneName: 7,
    longestSubtitle: 399,
    misreadsLooseCameras: true,
    spareSceneNames: ['cas_1b', 'cesar2a', 'crash2a', 'prolog2'],
    tracks: SAN_ANDREAS_TRACKS,
    mods: { ...MOD_LOADER, hasTryScript: true },
  },
  LIBERTY_CITY_STORIES: {
    title: 'Liberty City Stories',
    collection: 'lcs',
    episodes: [],
    executables: [],
    archiveVersion: 1,
    sceneFormat: 'classic',
    cut: { dialect: 'stories' },
    cameraDialect: 'stream',
    ifpLoading: 'plain',
    text: { layout: 'VICE_CITY', font: 'stories', isReadOnly: true },
    scripts: null,
    interiors: 'sky',
    limits: {},
    mods: null,
  },
  VICE_CITY_STORIES: {
    title: 'Vice City Stories',
    collection: 'vcs',
    episodes: [],
    executables: [],
    archiveVersion: 1,
    sceneFormat: 'classic',
    cut: { dialect: 'stories', subtitlesGiveEnd: true },
    cameraDialect: 'stream',
    ifpLoading: 'plain',
    text: { layout: 'VICE_CITY', isReadOnly: true },
    scripts: null,
    interiors: 'sky',
    limits: {},
    mods: null,
  },
  GTA4: {
    title: 'GTA IV',
    collection: 'iv',
    episodes: [
      { title: 'The Lost and Damned', collection: 'tlad', folder: 'TLAD' },
      { title: 'The Ballad of Gay Tony', collection: 'tbogt', folder: 'TBoGT' },
    ],
    executables: ['gtaiv.exe', 'eflc.exe'],
    archiveVersion: 3,
    sceneFormat: 'gta4',
    cut: { dialect: 'gta4' },
    cameraDialect: 'stream',
    ifpLoading: null,
    text: { layout: 'GTA4' },
    languages: [...WESTERN_LANGUAGES, 'russian', 'japanese'],
    scripts: null,
    interiors: null,
    limits: { sections: 15, removalsPerVehicle: 10 },
    // For FusionFix.
    mods: {
      archive: 'changes',
      places: (mod, episode) => ({
        folder: `update/${mod}`,
        archive: `update/${mod}/${episode?.folder ?? 'IV'}/${mod}.img`,
        textFolder: `update/${episode ? `${episode.folder}/` : ''}common/text`,
      }),
    },
  },
};

/** The game that a file is likeliest to be of comes first. */
export const ALL_GAMES: readonly Game[] = [
  'SAN_ANDREAS',
  'VICE_CITY',
  'GTA3',
  'LIBERTY_CITY_STORIES',
  'VICE_CITY_STORIES',
  'GTA4',
];

/** The likeliest first. */
export function gamesWhere(test: (record: GameRecord) => unknown): Game[] {
  return ALL_GAMES.filter((game) => test(GAMES[game]));
}

export function isClassic(game: Game): boolean {
  return GAMES[game].sceneFormat === 'classic';
}

export const CLASSIC_GAMES: readonly Game[] = ALL_GAMES.filter(isClassic);
export const STORIES_GAMES: readonly Game[] = gamesWhere(({ cut }) => cut?.dialect === 'stories');

/** The episode whose own files a collection holds. */
export function episodeIn(collection: string): Episode | undefined {
  return ALL_GAMES.flatMap((game) => GAMES[game].episodes).find(
    (episode) => episode.collection === collection,
  );
}
