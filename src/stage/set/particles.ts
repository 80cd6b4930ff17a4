import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import type { Quadruple, Triple } from '../../animation/model/model.js';
import type { Curve, Effect, Emitter } from '../../formats/map/effects.js';

/** A quad that faces the camera. */
export interface Particle {
  position: Triple;
  size: [width: number, height: number];
  /** From 0 to 1. */
  colour: Quadruple;
}

/** An effect as one row plays it. Times are in seconds from the row's start. */
export interface Playing {
  effect: Effect;
  /** When it stops making particles. Those that it has made live on. */
  until: number;
  placeAt(seconds: number): ReadonlyMat4;
}

const STEP = 1 / 30;
const MOST_STEPS = 12;
/** Of one emitter. Past these, the oldest particles are left out. */
export const MOST_PARTICLES = 400;
const LONGEST_LIFE = 30;

function valueAt({ keys, isLooped }: Curve, time: number): number | undefined {
  const end = keys.at(-1)?.[0] ?? 0;
  const at = isLooped && end > 0 ? time % end : time;
  const next = keys.findIndex(([own]) => own > at);
  const [from, to] = [keys[next < 0 ? keys.length - 1 : Math.max(0, next - 1)], keys[next]];
  if (!from || !to || from === to) return from?.[1];
  return from[1] + ((to[1] - from[1]) * (at - from[0])) / (to[0] - from[0]);
}

/** Numbers from 0 up to 1 that depend on the seed alone, by mulberry32. */
function randomFrom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The game lays an effect's Y axis along its direction. */
export function effectMatrix(position: Triple, direction: Triple): mat4 {
  const ahead = vec3.length(direction) > 0 ? vec3.normalize([0, 0, 0], direction) : vec3.fromValues(0, 1, 0);
  const right =
    ahead[0] || ahead[1] ? vec3.normalize([0, 0, 0], [ahead[1], -ahead[0], 0]) : vec3.fromValues(1, 0, 0);
  return [...right, 0, ...ahead, 0, ...vec3.cross([0, 0, 0], right, ahead), 0, ...position, 1];
}

function matrixOf({ matrix }: Emitter): mat4 {
  const own = mat4.identity([]);
  if (matrix.length === 12) matrix.forEach((value, at) => (own[at + Math.floor(at / 3)] = value));
  return own;
}

/** A direction at this angle, in degrees, from the axis. */
function onCone(axis: Triple, degrees: number, turn: number): vec3 {
  const [out, along] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const local: Triple = [out * Math.cos(2 * Math.PI * turn), along, out * Math.sin(2 * Math.PI * turn)];
  return vec3.transformMat4(local, local, effectMatrix([0, 0, 0], axis));
}

/** An emitter's particles at a moment, the oldest first. Each follows from its number, so a seek repeats the picture. */
export function particlesAt(playing: Playing, emitter: Emitter, seconds: number): Particle[] {
  const { effect } = playing;
  const isOnce = effect.playMode === 0;
  const clockAt = (time: number): number => (isOnce || effect.seconds <= 0 ? time : time % effect.seconds);
  const read = (name: string, usual: number, time: number, share = 0): number => {
    const curve = emitter.curves.get(name);
    return (curve && valueAt(curve, curve.isOverLife ? share : clockAt(time))) ?? usual;
  };

  const births: [number: number, time: number][] = [];
  const end = Math.min(seconds, playing.until, isOnce ? effect.seconds : Infinity);
  for (let step = 0, made = 0; step * STEP <= end; step++) {
    const rate = Math.min(Math.max(0, read('EMRATE RATE', 10, step * STEP)), MOST_PARTICLES / STEP);
    const isRecent = step * STEP > seconds - LONGEST_LIFE;
    for (let number = Math.ceil(made); isRecent && number < made + rate * STEP; number++)
      births.push([number, step * STEP + (number - made) / rate]);
    made += rate * STEP;
  }

  const particles: Particle[] = [];
  const salt = effect.emitters.indexOf(emitter) << 24;
  for (const [number, birth] of births.reverse()) {
    if (particles.length === MOST_PARTICLES) break;
    const random = randomFrom(salt + number);
    const biased = (kind: string, name: string, usual: number): number =>
      read(`${kind} ${name}`, usual, birth) + read(`${kind} BIAS`, 0, birth) * (2 * random() - 1);
    const [age, life] = [seconds - birth, biased('EMLIFE', 'LIFE', 1)];
    if (birth > end || age >= life) continue;

    const place = mat4.multiply([], playing.placeAt(birth), matrixOf(emitter));
    const axis: Triple = [
      read('EMDIR DIRX', 0, birth),
      read('EMDIR DIRY', 0, birth),
      read('EMDIR DIRZ', 1, birth),
    ];
    const [least, most] = [read('EMANGLE MIN', 0, birth), read('EMANGLE MAX', 0, birth)];
    const heading = onCone(axis, least + (most - least) * random(), random());
    const position: Triple = [place[12], place[13], place[14]];
    const velocity = vec3.subtract(heading, vec3.transformMat4(heading, heading, place), position);
    vec3.scale(velocity, velocity, biased('EMSPEED', 'SPEED', 1));
    const dt = age / MOST_STEPS;
    for (let step = 0.5; step < MOST_STEPS; step++) {
      const now = (name: string, usual: number): number =>
        read(name, usual, birth + step * dt, (step * dt) / life);
      const force: Triple = [now('FORCE FORCEX', 0), now('FORCE FORCEY', 0), now('FORCE FORCEZ', 0)];
      vec3.scaleAndAdd(position, position, velocity, dt / 2);
      vec3.scaleAndAdd(velocity, velocity, force, dt);
      vec3.scale(velocity, velocity, Math.min(1, Math.max(0, now('FRICTION FRICTION', 1))) ** (50 * dt));
      vec3.scaleAndAdd(position, position, velocity, dt / 2);
    }
    const now = (name: string, usual: number): number => read(name, usual, seconds, age / life);
    const level = (name: string): number => now(`COLOUR ${name}`, now(`COLOURBRIGHT ${name}`, 255)) / 255;
    particles.push({
      position,
      size: [now('SIZE SIZEX', 1), now('SIZE SIZEY', 1)],
      colour: [level('RED'), level('GREEN'), level('BLUE'), level('ALPHA')],
    });
  }
  return particles.reverse();
}
