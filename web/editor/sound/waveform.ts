/** Enough to see speech, and what the detector of speech takes. */
export const SAMPLE_RATE = 8000;
export const PEAK_MS = 2;

export interface Waveform {
  /** In mono. */
  samples: Float32Array;
  /** The greatest level of every `PEAK_MS`, with the loudest at 1. */
  peaks: Float32Array;
}

export function waveformOf(decoded: AudioBuffer): Waveform {
  const [left, right] = [decoded.getChannelData(0), decoded.getChannelData(decoded.numberOfChannels - 1)];
  const step = decoded.sampleRate / SAMPLE_RATE;
  const samples = new Float32Array(Math.floor(left.length / step));
  const perPeak = (SAMPLE_RATE * PEAK_MS) / 1000;
  const peaks = new Float32Array(Math.ceil(samples.length / perPeak));
  // A silent track stays flat, and a faint hiss is not blown up.
  let loudest = 0.05;
  for (let at = 0; at < samples.length; at++) {
    const from = Math.floor(at * step);
    const to = Math.floor((at + 1) * step);
    let sum = 0;
    for (let own = from; own < to; own++) sum += (left[own] as number) + (right[own] as number);
    const sample = (samples[at] = sum / (2 * (to - from)));
    const peak = Math.floor(at / perPeak);
    loudest = Math.max(loudest, (peaks[peak] = Math.max(peaks[peak] as number, Math.abs(sample))));
  }
  return { samples, peaks: peaks.map((peak) => peak / loudest) };
}
