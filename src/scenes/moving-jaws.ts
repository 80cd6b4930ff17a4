// Who speaks a line is in no file. The best sign of it is whose jaw moves meanwhile.
import { clipFromIfp } from '../animation/model/from-ifp.js';
import { boneAt, type Channel } from '../animation/model/model.js';
import { keyAt } from '../animation/model/pose.js';
import type { IfpAnimation, IfpTrack } from '../formats/ifp/package.js';
import { castOf } from './cast.js';
import { fileOf, type Scene } from './scene.js';
import { subtitlesOf } from './subtitles.js';

export interface MovingJaw {
  /** Of the line, in lower case. */
  key: string;
  model: string;
  /** From 0 to 1: its share of all the motion of jaws during the line, and less where that is slight. */
  confidence: number;
}

/** That of an ordinary person, and the three of a cutscene's face. */
const JAW_IDS: (number | null)[] = [8, 40, 5015, 5016];
/** In degrees a second. A jaw that moves less than this is at rest. */
const AT_REST = 2;

const isJaw = ({ bone, boneId }: IfpTrack): boolean => JAW_IDS.includes(boneId) || /jaw/i.test(bone);

/** How far a bone has turned by any moment, to and fro, in degrees. */
function odometerOf({ times, values }: Channel): (seconds: number) => number {
  const turned = new Float64Array(times.length);
  for (let key = 1; key < times.length; key++) {
    let dot = 0;
    for (let at = 4 * key; at < 4 * key + 4; at++) dot += (values[at] ?? 0) * (values[at - 4] ?? 0);
    // Rounding leaves the product of two equal keys a little under 1.
    const degrees = Math.abs(dot) > 1 - 2e-7 ? 0 : (360 / Math.PI) * Math.acos(Math.abs(dot));
    turned[key] = (turned[key - 1] ?? 0) + degrees;
  }
  return (seconds) => {
    const key = keyAt(times, seconds);
    const [start, end, from] = [times[key] ?? 0, times[key + 1], turned[key] ?? 0];
    if (end === undefined || seconds < start) return from;
    return from + (((turned[key + 1] ?? 0) - from) * (seconds - start)) / (end - start);
  };
}

function jawsOf(ifp: Uint8Array, animation: IfpAnimation): ((seconds: number) => number)[] {
  const bones = animation.tracks.filter(isJaw).map(({ bone, boneId }) => boneAt(bone, boneId, -1));
  const { tracks } = clipFromIfp(ifp, [animation], bones, 'ID');
  return tracks.flatMap(({ rotation }) => (rotation ? odometerOf(rotation) : []));
}

/** For each line during which a jaw moves, the model whose jaw moves most. Only an IFP has jaws that we read. */
export function movingJawsOf(scene: Scene): MovingJaw[] {
  const [ifp, lines] = [fileOf(scene, 'ifp')?.bytes, subtitlesOf(scene)];
  if (!ifp || !scene.ifp || lines.length === 0) return [];
  const held = new Map(scene.ifp.animations.toReversed().map((own) => [own.name.toLowerCase(), own]));
  const cast = castOf(scene).flatMap(({ model, animations }) => {
    const jaws = animations.flatMap(({ name }) => {
      const animation = held.get(name.toLowerCase());
      // The game gives an animation only to the first object that names it.
      held.delete(name.toLowerCase());
      return animation ? jawsOf(ifp, animation) : [];
    });
    return jaws.length > 0 ? [{ model, jaws }] : [];
  });

  return lines.flatMap(({ key, sceneTimeMs, durationMs }) => {
    const [start, seconds] = [sceneTimeMs / 1000, durationMs / 1000];
    const speeds = cast
      .map(({ model, jaws }) => ({
        model,
        speed: jaws.reduce((most, by) => Math.max(most, by(start + seconds) - by(start)), 0) / seconds,
      }))
      .sort((a, b) => b.speed - a.speed);
    const [fastest] = speeds;
    if (!fastest || !(seconds > 0 && fastest.speed > AT_REST)) return [];
    const share = fastest.speed / speeds.reduce((sum, { speed }) => sum + speed, AT_REST);
    return [{ key: key.toLowerCase(), model: fastest.model, confidence: Math.round(100 * share) / 100 }];
  });
}
