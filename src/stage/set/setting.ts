import crc32 from 'crc-32';
import type { Triple } from '../../animation/model/model.js';
import { type Game, GAMES } from '../../core/game.js';
import type { Light } from '../../formats/map/timecyc.js';
import type { Scene } from '../../scenes/scene.js';
import { scriptedAreaOf } from '../../scenes/script.js';
import { extraColourOf, offsetOf, type Removal, removalsOf } from '../../scenes/set.js';
import { tripleOf } from '../view.js';
import { chooseSet, FAR_REACH, guessArea, NEAR_REACH, pointsOf } from './choose.js';
import { type Conditions, NOON } from './light.js';
import type { Placement } from './map.js';

/** The index of a game's map. */
export interface MapIndex {
  game: Game;
  timecyc: Light[];
  /** At least the objects whose origin is within `reach` of one of the points. */
  around(points: readonly Triple[], reach: number): Placement[];
}

/** Where and when a scene happens. */
export interface Spot extends Conditions {
  /** In the world, starting with the offset. */
  points: Triple[];
  area: number;
  /** The game's script sets the area, wherever the scene is moved. */
  isAreaScripted: boolean;
  removals: Removal[];
}

/** What a player needs to light a scene and to ask for its set. */
export interface Setting extends Omit<Spot, 'points'> {
  timecyc: Light[];
  /** It changes when the scene has moved far enough to need its set anew. */
  version: number;
}

/** A set reaches well past what the camera sees, so a move within such a cube does not outrun it. */
const CUBE = 16;

/** Undefined where neither a `.cut` nor a script places the scene. `chosenArea` is the one that a person gave it. */
export function spotOf(scene: Scene, map: MapIndex, chosenArea?: number): Spot | undefined {
  const offset = offsetOf(scene);
  if (!offset) return undefined;
  const [load] = scene.script?.loads ?? [];
  const area = chosenArea ?? scriptedAreaOf(scene.script);
  return {
    points: pointsOf(scene, offset),
    area: area ?? guessArea(map.game, tripleOf(offset), (point) => map.around([point], NEAR_REACH)),
    isAreaScripted: area !== undefined && area === scriptedAreaOf(scene.script),
    hour: load?.hour ?? NOON,
    weather: load?.weather ?? GAMES[map.game].map?.timecyc.usualWeather ?? 0,
    extraColour: extraColourOf(scene),
    removals: removalsOf(scene),
  };
}

export function setAt(map: MapIndex, { points, area }: Pick<Spot, 'points' | 'area'>): Placement[] {
  return chooseSet(map.around(points, FAR_REACH), points, area);
}

export function versionOf(points: readonly Triple[]): number {
  const cubes = new Set(points.map((point) => point.map((value) => Math.floor(value / CUBE)).join()));
  return crc32.str([...cubes].sort().join(' '));
}

export function settingOf({ points, ...spot }: Spot, { timecyc }: MapIndex): Setting {
  return { ...spot, timecyc, version: versionOf(points) };
}
