// IMA ADPCM, in which III keeps nine of its tracks. The packages that write it take only one channel.
import { viewOf } from '../binary/bytes.js';
import type { Samples } from './sound.js';
import { printWav, toInt16 } from './wav.js';

// prettier-ignore
const STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107,
  118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
  1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894,
  6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794,
  32767,
];
const STEP_MOVES = [-1, -1, -1, -1, 2, 4, 6, 8];
const BYTES_PER_CHANNEL = 256;
/** One in the block's header, and two in each byte after it. */
const SAMPLES_PER_BLOCK = 1 + 2 * (BYTES_PER_CHANNEL - 4);

export function writeAdpcmWav(samples: Samples): Uint8Array {
  const channels = samples.channelData.length;
  const blockSize = BYTES_PER_CHANNEL * channels;
  const blocks = Math.ceil((samples.channelData[0]?.length ?? 0) / SAMPLES_PER_BLOCK);
  const data = new Uint8Array(blocks * blockSize);
  const view = viewOf(data);
  samples.channelData.forEach((channel, index) => {
    let stepIndex = 0;
    for (let block = 0; block < blocks; block++) {
      const [first, header] = [block * SAMPLES_PER_BLOCK, block * blockSize + 4 * index];
      let heard = toInt16(channel[first] ?? 0);
      view.setInt16(header, heard, true);
      data[header + 2] = stepIndex;
      for (let at = 0; at < SAMPLES_PER_BLOCK - 1; at++) {
        const step = STEPS[stepIndex] as number;
        const error = toInt16(channel[first + 1 + at] ?? 0) - heard;
        const size = Math.min(7, Math.floor((Math.abs(error) * 4) / step));
        const change =
          (step >> 3) + (size & 4 ? step : 0) + (size & 2 ? step >> 1 : 0) + (size & 1 ? step >> 2 : 0);
        heard = Math.max(-32_768, Math.min(32_767, heard + (error < 0 ? -change : change)));
        stepIndex = Math.max(0, Math.min(STEPS.length - 1, stepIndex + (STEP_MOVES[size] as number)));
        // The channels take turns, with 8 samples each.
        const byte = header + 4 * channels * (1 + (at >> 3)) + ((at & 7) >> 1);
        data[byte] = (data[byte] as number) | ((size | (error < 0 ? 8 : 0)) << (4 * (at & 1)));
      }
    }
  });
  return printWav(samples, { data, blockSize, samplesPerBlock: SAMPLES_PER_BLOCK });
}
