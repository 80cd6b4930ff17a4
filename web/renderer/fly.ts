import { Spherical, Quaternion, Vector3 } from 'three';

const UP = new Vector3(0, 0, 1);
const [STEP_METRES, TURN_RADIANS, NEARER] = [0.2, 0.06, 0.9];
const SHIFT_FACTOR = 5;

interface Place {
  position: Vector3;
  target: Vector3;
}

/** Where a key takes the free view. W, A, S, D, Q and E walk as in a game, the arrows orbit, and + and - come closer or back off. */
export function flown({ position, target }: Place, event: KeyboardEvent, scale: number): Place | undefined {
  const pace = event.shiftKey ? SHIFT_FACTOR : 1;
  const ahead = target.clone().sub(position);
  const aside = ahead.clone().cross(UP);
  const walk = (direction: Vector3, sign: number): Place => {
    const step = direction.clone().setLength(sign * pace * STEP_METRES * scale);
    return { position: position.clone().add(step), target: target.clone().add(step) };
  };
  const orbit = (across: number, upwards: number, factor = 1): Place => {
    const toYUp = new Quaternion().setFromUnitVectors(UP, new Vector3(0, 1, 0));
    const { radius, phi, theta } = new Spherical().setFromVector3(ahead.negate().applyQuaternion(toYUp));
    const turn = pace * TURN_RADIANS;
    const turned = new Spherical(radius * factor, phi - upwards * turn, theta + across * turn).makeSafe();
    return {
      position: new Vector3().setFromSpherical(turned).applyQuaternion(toYUp.invert()).add(target),
      target,
    };
  };
  const moves: Record<string, (() => Place) | undefined> = {
    KeyW: () => walk(ahead, 1),
    KeyS: () => walk(ahead, -1),
    KeyD: () => walk(aside, 1),
    KeyA: () => walk(aside, -1),
    KeyE: () => walk(UP, 1),
    KeyQ: () => walk(UP, -1),
    ArrowLeft: () => orbit(-1, 0),
    ArrowRight: () => orbit(1, 0),
    ArrowUp: () => orbit(0, 1),
    ArrowDown: () => orbit(0, -1),
    '+': () => orbit(0, 0, NEARER),
    '=': () => orbit(0, 0, NEARER),
    '-': () => orbit(0, 0, 1 / NEARER),
  };
  return (moves[event.code] ?? moves[event.key])?.();
}
