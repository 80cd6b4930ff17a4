// The demo's GTA IV scenes are all staged alike: people walk up to a ring, and the camera covers whoever speaks.
import { quat, vec3 } from 'gl-matrix';
import { cameraClip, writeWad } from '../writers/wad.mjs';

const HIP_HEIGHT = 0.92;
const BITS = 14;
const SHORTEST_SHOT = 60;

function placeOf({ face, model }, index, seconds) {
  if (!face) return [-3 + 0.9 * index, 2.4, /thermos/i.test(model) ? 1 : 0.1];
  const angle = 0.3 + 2.6 * index;
  const radius = 1.1 + (index === 1 ? 4 * Math.max(0, 1 - seconds / 4.5) ** 1.5 : 0);
  return [radius * Math.cos(angle) + 0.04 * Math.sin(seconds + index), radius * Math.sin(angle), HIP_HEIGHT];
}

/** GTA IV's camera looks along its own Y. */
function viewFrom(position, target, fov) {
  const [x, y, z] = vec3.sub([], target, position);
  const heading = quat.rotateZ([], quat.create(), Math.atan2(-x, y));
  return { position, fov, rotation: quat.rotateX(heading, heading, Math.atan2(z, Math.hypot(x, y))) };
}

/** First a crane shot, then over each listener's shoulder in turn. */
function viewIn(shot, progress, people) {
  if (shot === 0) {
    const [angle, radius] = [-2.2 + 0.7 * progress, 11 - 4 * progress];
    return viewFrom(
      [radius * Math.cos(angle), radius * Math.sin(angle), 4.5 - 2.4 * progress],
      [-0.5, 0.5, 0.9],
      36,
    );
  }
  const [speaker, listener] = [people[shot % people.length], people[(shot + 1) % people.length]];
  const behind = vec3.lerp([], speaker, listener, 2.3 - 0.25 * progress);
  const position = vec3.rotateZ([], [behind[0], behind[1], 1.75], speaker, shot % 2 ? 0.36 : -0.36);
  return viewFrom(position, [speaker[0], speaker[1], 1.2], 30);
}

/** `first` is the section's first frame within its part. */
export function wadFile({ cast, lines, sections }, index, first, frameCount) {
  const frames = Array.from({ length: frameCount + 1 }, (_, frame) => frame);
  const starts = [0];
  for (const frame of lines.map(([startMs]) => Math.round(startMs * 0.03) - 6 - first))
    if (frame - starts.at(-1) >= SHORTEST_SHOT && frameCount - frame >= SHORTEST_SHOT) starts.push(frame);
  const people = cast.flatMap((member, id) => (member.face ? [placeOf(member, id, 10)] : []));
  const views = frames.map((frame) => {
    const shot = starts.findLastIndex((start) => start <= frame);
    return viewIn(shot, (frame - starts[shot]) / ((starts[shot + 1] ?? frameCount) - starts[shot]), people);
  });
  const held = (name, kind) => ({ name, tracks: [{ kind, frames: frames.map(() => [1]) }] });
  const { effects = [], blocks } = sections[index];
  return writeWad([
    cameraClip(`camera_${index}`, views, starts.slice(1), BITS),
    ...cast.map((member, id) => ({
      name: `${member.model}_${index}`,
      tracks: [
        {
          kind: member.face ? 5 : 0,
          bits: BITS,
          frames: frames.map((frame) => placeOf(member, id, (first + frame) / 30)),
        },
      ],
    })),
    ...cast.flatMap(({ face }) => (face ? [held(`${face}_${index}`, 21)] : [])),
    ...(blocks?.LIGHTS ?? []).map((light) => held(light, 140)),
    ...effects.map((_, number) => held(`effect${number + 1}_${index}`, 140)),
  ]);
}
