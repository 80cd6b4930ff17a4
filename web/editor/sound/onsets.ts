import { toInt16 } from '../../../src/formats/sound/wav.js';
import { SAMPLE_RATE, type Waveform } from './waveform.js';

const FRAME_MS = 10;
const FRAME = (SAMPLE_RATE * FRAME_MS) / 1000;
const STRICTEST_MODE = 3;
const LEAST_PAUSE_MS = 150;

/** The times at which speech follows a pause. About half of them start a line, so they are only offered. */
export async function onsetsIn({ samples }: Waveform): Promise<number[]> {
  const fvad = await (await import('@echogarden/fvad-wasm')).default();
  const [detector, frame] = [fvad._fvad_new(), fvad._malloc(2 * FRAME)];
  fvad._fvad_set_mode(detector, STRICTEST_MODE);
  fvad._fvad_set_sample_rate(detector, SAMPLE_RATE);
  const onsets: number[] = [];
  let spokenUntilMs = -Infinity;
  for (let start = 0, timeMs = 0; start + FRAME <= samples.length; start += FRAME, timeMs += FRAME_MS) {
    for (let at = 0; at < FRAME; at++) fvad.HEAP16[frame / 2 + at] = toInt16(samples[start + at] as number);
    if (fvad._fvad_process(detector, frame, FRAME) !== 1) continue;
    if (timeMs - spokenUntilMs >= LEAST_PAUSE_MS) onsets.push(timeMs);
    spokenUntilMs = timeMs + FRAME_MS;
  }
  return onsets;
}
