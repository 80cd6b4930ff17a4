import { type Game, GAMES } from '../core/game.js';
import { InputError } from '../core/input-error.js';
import type { KeyValue } from '../formats/camera/document.js';
import { writeCamera } from '../formats/camera/write.js';
import { CLASSIC } from '../formats/classic-cut/records.js';
import { printRow } from '../formats/records/print-row.js';
import { printLines } from '../formats/text/patch.js';
import { stillKey } from './camera/values.js';
import { newPartLines } from './edits/parts.js';
import { requireSceneName } from './rename.js';
import { openScene, withBytes, type Scene } from './scene.js';

const SHORTEST_MS = 100;

function blankCut(): Uint8Array {
  const offset = printRow(CLASSIC.info, { position: { x: 0, y: 0, z: 0 } });
  return printLines(['info', offset, 'end', 'model', 'end', 'text', 'end']);
}

/** Looks at the origin from five units away, at eye height. */
function stillCamera(durationMs: number): Uint8Array {
  const held = (value: KeyValue) => [stillKey(0, value), stillKey(durationMs / 1000, value)];
  return writeCamera({
    fov: held(60),
    roll: held(0),
    position: held({ x: 0, y: -5, z: 1.5 }),
    target: held({ x: 0, y: 0, z: 1 }),
  });
}

/** The smallest valid scene of a game: no cast, no subtitles. */
export function createScene(name: string, game: Game, durationMs: number): Scene {
  const blank = openScene(requireSceneName(name), game, []);
  if (durationMs < SHORTEST_MS) {
    throw new InputError('INVALID_VALUE', `A scene lasts ${SHORTEST_MS} ms or more.`, {
      field: ['durationMs'],
    });
  }
  if (blank.format === 'gta4')
    return withBytes(blank, 'cut', printLines(newPartLines({ durationMs }, blank.name)));
  return withBytes(
    GAMES[game].cut ? withBytes(blank, 'cut', blankCut()) : blank,
    'dat',
    stillCamera(durationMs),
  );
}
