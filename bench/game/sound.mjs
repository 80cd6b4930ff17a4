import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GAMES } from '../../dist/core/game.js';
import { buildPack } from '../../dist/formats/sound/stream-pack.js';
import { encodeSound } from '../../dist/kinds/sound-codecs.js';

const RATE = 32_000;
export const SECONDS = 180;
export const SCENE = 'prolog1';

/** Quiet noise, which keeps the file at a stock track's rate, and a loud beep at each whole second. */
export function beepingOgg() {
  const channel = () =>
    Float32Array.from(
      { length: SECONDS * RATE },
      (_, at) => (at % RATE < RATE / 10 ? 0.7 * Math.cos(at / 5) : 0) + (Math.random() - 0.5) / 50,
    );
  return encodeSound({ channelData: [channel(), channel()], sampleRate: RATE }, 'ogg', 3);
}

/** A San Andreas of one scene, whose track lies in a pack of that size. */
export function writeSoundGame(folder, ogg, packBytes) {
  const { record } = GAMES.SAN_ANDREAS.tracks.get(SCENE);
  const { packs, tracks, pack } = buildPack(
    { packs: new Uint8Array(16), tracks: new Uint8Array(1922 * 12) },
    'CUTSCENE',
    new Map([[record, ogg]]),
  );
  const block = (value) =>
    `2,\r\n${[0, SECONDS].map((time) => `${time}.000000f,${`${value},`.repeat(3)}\r\n`).join('')};\r\n`;
  const files = {
    'audio/CONFIG/StrmPaks.dat': packs,
    'audio/CONFIG/TrakLkup.dat': tracks,
    'audio/streams/CUTSCENE': pack,
    [`${SCENE}.cut`]: 'info\r\noffset 0 0 0\r\nend\r\ntext\r\n1000,900,A\r\nend\r\n',
    [`${SCENE}.dat`]: ['50.0', '0.0', '0.0,0.0,1.0', '0.0,9.0,1.0'].map(block).join(''),
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  truncateSync(join(folder, 'audio/streams/CUTSCENE'), Math.max(packBytes, pack.length));
}
