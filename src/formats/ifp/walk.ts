import { InputError } from '../../core/input-error.js';
import { Cursor } from '../binary/cursor.js';
import { Findings } from '../binary/findings.js';
import { isTimeInRange } from '../binary/times.js';
import { KEY_LAYOUTS, keySeconds, kindsOf } from './key-layout.js';
import { IFP_LIMITS, type IfpAnimation, type IfpTrack } from './package.js';

/** Far beyond what a game loads. Without it, a file of empty tracks could fill the memory with headers. */
const MAX_HEADERS = 500_000;

/** The steps that walking an ANPK file shares with walking ANP2 and ANP3. */
export class IfpWalk extends Cursor {
  readonly findings = new Findings();
  hasGta3Tracks = false;
  private headers = 0;

  constructor(bytes: Uint8Array) {
    super(bytes, 'IFP');
  }

  /** Reads how many animations or tracks follow. */
  headerCount(leastSize: number, items: string): number {
    const count = this.count(leastSize, items);
    this.headers += count;
    if (this.headers > MAX_HEADERS) {
      throw new InputError(
        'TOO_LARGE',
        `It holds more than ${MAX_HEADERS.toLocaleString('en')} animations and tracks, the limit for an IFP file.`,
      );
    }
    return count;
  }

  /** Steps over the keys of a track whose header has just been read. */
  track({ bone, boneId, keyType, keyCount }: Omit<IfpTrack, 'kinds' | 'keysOffset'>): IfpTrack {
    const keysOffset = this.take(keyCount * KEY_LAYOUTS[keyType].size, `the ${keyCount} keys of "${bone}"`);
    if (keyCount > IFP_LIMITS.keysPerTrack) {
      this.findings.add(
        'ERROR',
        'IFP_TOO_MANY_KEYS',
        `The track "${bone}" has ${keyCount} keys; the game counts no further than ${IFP_LIMITS.keysPerTrack}.`,
      );
    }
    const kinds = kindsOf(keyType);
    return { bone, boneId: boneId === -1 ? null : boneId, kinds, keyCount, keyType, keysOffset };
  }

  animation(name: string, offset: number, tracks: IfpTrack[]): IfpAnimation {
    let durationMs = 0;
    let keyCount = 0;
    for (const track of tracks) {
      keyCount += track.keyCount;
      if (track.keyCount > 0) durationMs = Math.max(durationMs, this.endMs(name, track));
    }
    return { name, durationMs, keyCount, tracks, offset };
  }

  private endMs(animation: string, track: IfpTrack): number {
    const seconds = keySeconds(this.bytes, track, track.keyCount - 1);
    if (seconds >= 0 && isTimeInRange(seconds)) return Math.round(seconds * 1000);
    this.findings.add(
      'WARNING',
      'IFP_BAD_TIME',
      `The track "${track.bone}" of "${animation}" ends at ${seconds} seconds, so the duration leaves it out.`,
    );
    return 0;
  }
}
