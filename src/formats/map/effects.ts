import { InputError } from '../../core/input-error.js';
import { readTextFile } from '../text/text-file.js';
import { isNumber } from './rows.js';

export interface Curve {
  keys: [time: number, value: number][];
  isLooped: boolean;
  /** Its time runs from 0 to 1 over a particle's life, and is not the effect's seconds. */
  isOverLife: boolean;
}

export interface Emitter {
  /** In lower case. */
  texture: string;
  blend: [source: number, destination: number];
  /** Its X, Y and Z axes and its position, within the effect. */
  matrix: number[];
  /** By kind and name, such as "EMLIFE BIAS". */
  curves: Map<string, Curve>;
}

export interface Effect {
  name: string;
  seconds: number;
  /** 0 plays once. */
  playMode: number;
  cullDistance: number;
  emitters: Emitter[];
}

/** Reads `effects.fxp`. */
export function readEffects(bytes: Uint8Array): Effect[] {
  const effects: Effect[] = [];
  let [effect, emitter, curve]: [Effect?, Emitter?, Curve?] = [];
  let [kind, heading, isOverLife, time] = ['', '', false, 0];
  for (const [at, { text }] of readTextFile(bytes).lines.entries()) {
    const colon = text.indexOf(':');
    if (colon < 0) continue;
    const [key, value] = [text.slice(0, colon).trim().toUpperCase(), text.slice(colon + 1).trim()];
    const number = (word = value): number => {
      if (isNumber(parseFloat(word))) return parseFloat(word);
      throw new InputError('BAD_ROW', `${key} needs a number.`, { line: at + 1 });
    };
    if (key === 'FX_SYSTEM_DATA') {
      emitter = curve = undefined;
      effects.push((effect = { name: '', seconds: -1, playMode: 0, cullDistance: 0, emitters: [] }));
    } else if (key === 'FX_PRIM_EMITTER_DATA') {
      effect?.emitters.push((emitter = { texture: '', blend: [4, 5], matrix: [], curves: new Map() }));
    } else if (effect && !emitter) {
      if (key === 'NAME') effect.name = value;
      // The second LENGTH is the longest pause between two loops.
      else if (key === 'LENGTH' && effect.seconds < 0) effect.seconds = number();
      else if (key === 'PLAYMODE') effect.playMode = number();
      else if (key === 'CULLDIST') effect.cullDistance = number();
    } else if (emitter) {
      if (key === 'TIME') time = number();
      else if (key === 'VAL') curve?.keys.push([time, number()]);
      else if (key === 'LOOPED' && curve) curve.isLooped = number() !== 0;
      else if (key === 'TIMEMODEPRT') isOverLife = number() !== 0;
      else if (key === 'TEXTURE') emitter.texture = value.toLowerCase();
      else if (key === 'MATRIX') emitter.matrix = value.split(/\s+/, 12).map((word) => number(word));
      else if (key === 'SRCBLENDID') emitter.blend[0] = number();
      else if (key === 'DSTBLENDID') emitter.blend[1] = number();
      else if (key.startsWith('FX_INFO_')) [kind, isOverLife] = [key.slice(8, -5), false];
      else if (key === 'FX_INTERP_DATA')
        emitter.curves.set(`${kind} ${heading}`, (curve = { keys: [], isLooped: false, isOverLife }));
      else heading = key;
    }
  }
  return effects.filter(({ name }) => name);
}
