import { assemble, type Statement } from './assemble.js';

export interface PlayedScene {
  /** What the player types. */
  word: string;
  name: string;
  /** 0 is outdoors. */
  area: number;
  /** Null where all its lines are in MAIN. */
  table: string | null;
  /** From the game's folder, for a scene whose name has no track. */
  soundPath?: string;
}

// Where both stock versions of main.scm keep these.
const [PLAYER, BODY, ON_MISSION] = [{ global: 8 }, { global: 12 }, { global: 1636 }];

const [OLD_AREA, SOUND] = [{ local: 0 }, { local: 7 }];
const OLD_PLACE = [{ local: 1 }, { local: 2 }, { local: 3 }] as const;
const OFFSET = [{ local: 4 }, { local: 5 }, { local: 6 }] as const;
const [OFF, ON] = [0, 1];
const [TO_BLACK, FROM_BLACK] = [0, 1];
const IDLE = 'idle';

/** All have one length, so that typing one never sets off another. */
export function wordsFor(sceneCount: number): string[] {
  const digits = String(sceneCount).length;
  return Array.from({ length: sceneCount }, (_, index) => `TRY${String(index + 1).padStart(digits, '0')}`);
}

const waitUntil = (label: string, test: Statement): Statement[] => [
  label,
  ['wait', 0],
  test,
  ['elseGoTo', label],
];
const onlyIf = (test: Statement): Statement[] => [test, ['elseGoTo', IDLE]];
const given = (value: unknown, statement: Statement): Statement[] => (value ? [statement] : []);

function play({ word, name, area, table, soundPath }: PlayedScene): Statement[] {
  return [
    ...onlyIf(['isPlaying', PLAYER]),
    ...onlyIf(['isEqual', ON_MISSION, 0]),
    ...onlyIf(['isOnFoot', BODY]),
    ['setControls', PLAYER, OFF],
    ['fade', 0, TO_BLACK],
    ['getArea', OLD_AREA],
    ['getPlace', BODY, ...OLD_PLACE],

    ...given(table, ['loadTextTable', table?.toUpperCase() ?? '']),
    // Loading the scene streams its surroundings, so the area comes first.
    ['setArea', area],
    ['loadScene', name.toUpperCase()],
    ...waitUntil(`${word} loading`, ['hasSceneLoaded']),
    ['getSceneOffset', ...OFFSET],
    ['setFrozen', BODY, ON],
    ['setPlace', BODY, ...OFFSET],
    ['loadSurroundings', ...OFFSET],
    ...given(soundPath, ['loadSound', soundPath ?? '', SOUND]),
    ['startScene'],
    ...given(soundPath, ['setSoundState', SOUND, ON]),
    ['fade', 1000, FROM_BLACK],
    ...waitUntil(`${word} playing`, ['hasSceneFinished']),

    ['fade', 0, TO_BLACK],
    ...given(soundPath, ['releaseSound', SOUND]),
    ['clearScene'],
    ['setArea', OLD_AREA],
    ['loadCollision', OLD_PLACE[0], OLD_PLACE[1]],
    ['setPlace', BODY, ...OLD_PLACE],
    ['loadSurroundings', ...OLD_PLACE],
    ['setFrozen', BODY, OFF],
    ['putCameraBehindPlayer'],
    ['setControls', PLAYER, ON],
    ['fade', 500, FROM_BLACK],
    ['goTo', IDLE],
  ];
}

/** A CLEO script that plays each scene when its word is typed, on foot and outside a mission. */
export function scenePlayerScript(scenes: readonly [PlayedScene, ...PlayedScene[]]): Uint8Array {
  return assemble([
    IDLE,
    ['wait', 0],
    ...scenes.flatMap((scene, index): Statement[] => [
      scene.word,
      ['wasTyped', scene.word],
      ['elseGoTo', scenes[index + 1]?.word ?? IDLE],
      ...play(scene),
    ]),
  ]);
}
