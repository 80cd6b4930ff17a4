export interface MotionSample {
  tick: number;
  keyPosition: number;
  amount: number;
}

const NEIGHBOURS = 4;
const TIMES_THE_USUAL = 3;
const LEAST_SHARE_OF_HIGHEST = 0.1;
const MOST_PEAKS = 24;

/** Where the pose jumps, as it does between two actions laid end to end. In order of time. */
export function motionPeaks(samples: readonly MotionSample[]): MotionSample[] {
  const highest = Math.max(...samples.map(({ amount }) => amount));
  const isPeak = ({ amount }: MotionSample, index: number): boolean => {
    const [before, after] = [
      samples.slice(Math.max(1, index - NEIGHBOURS), index),
      samples.slice(index + 1, index + 1 + NEIGHBOURS),
    ];
    const around = [...before, ...after].map((sample) => sample.amount).sort((a, b) => a - b);
    const usual = around[Math.floor(around.length / 2)] ?? Infinity;
    return amount > usual * TIMES_THE_USUAL && amount > highest * LEAST_SHARE_OF_HIGHEST;
  };
  return samples
    .filter(isPeak)
    .sort((a, b) => b.amount - a.amount)
    .slice(0, MOST_PEAKS)
    .sort((a, b) => a.keyPosition - b.keyPosition);
}
