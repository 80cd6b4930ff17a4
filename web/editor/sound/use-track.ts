import { decodedTrack } from '../../player/decoded-track.js';
import { useLoad } from '../../player/load.js';
import { onsetsIn } from './onsets.js';
import { type Waveform, waveformOf } from './waveform.js';

/** What the editor sees of a scene's sound. */
export interface Track {
  waveform?: Waveform;
  onsetsMs: number[];
  problem?: string;
}

/** The waveform comes first, and the onsets follow it. */
export function useTrack(url: string | null): Track {
  const loaded = useLoad('The waveform', url, async () => ({
    url,
    waveform: waveformOf(await decodedTrack(url ?? '')),
  }));
  const waveform = loaded.value?.url === url ? loaded.value.waveform : undefined;
  const onsets = useLoad('The marks of speech', waveform ? url : null, () => onsetsIn(waveform as Waveform));
  return { waveform, onsetsMs: (waveform && onsets.value) ?? [], problem: loaded.problem ?? onsets.problem };
}
