// A script is changed in place. It never changes length, so no jump moves, and saved games keep working.
import { concatUint8Arrays } from 'uint8array-extras';
import { uint32 } from '../binary/bytes.js';
import { nameField } from '../binary/names.js';
import {
  type FoundPrint,
  type FoundWait,
  isPrint,
  KEY_WIDTH,
  largestIn,
  type Literal,
  type Wait,
} from './waits.js';

const INT32 = 0x01;

function setLiteral(script: Uint8Array, { at, width }: Literal, value: number): void {
  script.set(uint32(value).subarray(0, width), at);
}

/** A single condition needs no instruction before it, which leaves 4 bytes for a wider number. */
function widen(script: Uint8Array, { at, width }: Literal, value: number): void {
  const test = [script.slice(at - 3, at - 1), Uint8Array.of(INT32), uint32(value)];
  const doNothing = Uint8Array.of(0, 0);
  // From one byte there is a byte to spare. The loop's "wait 0" takes it, by spelling its 0 in two.
  const pieces =
    width === 2 ? [doNothing, ...test] : [...test, script.slice(at + 1, at + 13), Uint8Array.of(0x05, 0, 0)];
  script.set(concatUint8Arrays(pieces), at - 7);
}

/** Writes what differs in `wanted`. `found` are the same waits, as they were read from these very bytes. */
export function patchWaits(script: Uint8Array, found: readonly FoundWait[], wanted: readonly Wait[]): void {
  found.forEach(({ time, lateByMs, ...old }, index) => {
    const { timeMs, steps } = wanted[index] as Wait;
    const value = timeMs - lateByMs;
    if (timeMs !== old.timeMs) (value > largestIn(time) ? widen : setLiteral)(script, time, value);
    steps.forEach((step, position) => {
      if (!isPrint(step)) return;
      const { key, at, duration } = old.steps[position] as FoundPrint;
      setLiteral(script, duration, step.durationMs);
      if (step.key !== key) script.set(nameField(step.key, KEY_WIDTH), at + 2);
    });
  });
}
