import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { tagAt, uint32At } from '../binary/bytes.js';
import { Resource } from './resource.js';

export const WAD_FPS = 30;
export const NOT_A_WAD = 'It does not start with the RSC header of a GTA IV resource for PC, as a .wad does.';

/** What the tracks that we use hold. */
export const TRACK_KIND = {
  bonePosition: 0,
  moverPosition: 5,
  cameraPosition: 7,
  cameraRotation: 8,
  fov: 136,
  cut: 144,
} as const;

export interface WadTrack {
  kind: number;
  id: number;
  /** 0 vector, 1 quaternion, 2 float, 3 integer. */
  type: number;
  at: number;
}

export interface WadClip {
  name: string;
  hash: number;
  frameCount: number;
  /** Frames from the start of one chunk to that of the next. */
  stride: number;
  seconds: number;
  tracks: WadTrack[];
}

/** A GTA IV animation dictionary. Values stay in the resource until `decodeTrack` is asked for them. */
export interface Wad {
  resource: Resource;
  clips: WadClip[];
}

const HEADER_SIZE = 12;
const MOST_TRACKS = 200_000;

export function isWad(head: Uint8Array): boolean {
  return head.length >= HEADER_SIZE && tagAt(head, 0) === 'RSC\x05';
}

/** The zlib stream of a `.wad`, and the size that it must inflate to. */
export function wadStream(bytes: Uint8Array): { stream: Uint8Array; size: number } {
  refuseOversize(bytes.length, LIMITS.wadBytes, 'a .wad');
  if (!isWad(bytes) || bytes[HEADER_SIZE] !== 0x78) throw new InputError('UNKNOWN_FORMAT', NOT_A_WAD);
  const sizeIn = (flags: number): number => (flags & 0x7ff) * 2 ** (8 + ((flags >>> 11) & 15));
  const size = sizeIn(uint32At(bytes, 8)) + sizeIn(uint32At(bytes, 8) >>> 15);
  refuseOversize(size, LIMITS.wadBytes, 'an inflated .wad');
  return { stream: bytes.subarray(HEADER_SIZE), size };
}

/** Takes what `wadStream` inflates to. */
export function readWad(inflated: Uint8Array): Wad {
  const resource = new Resource(inflated);
  const hashes = resource.array(0x10, 4);
  let trackCount = 0;
  const clips = resource.pointers(0x18).map((at, index): WadClip => {
    // Pointers may be shared, so a small file can describe a huge one.
    trackCount += resource.array(at + 0x20, 4).count;
    if (trackCount > MOST_TRACKS)
      throw new InputError(
        'TOO_LARGE',
        `It has more than the ${MOST_TRACKS.toLocaleString('en')} tracks that a .wad may have.`,
      );
    return {
      name: resource
        .text(at + 0x1c)
        .replace(/^pack:\/|\.anim$/gi, '')
        .toLowerCase(),
      hash: resource.uint32(hashes.start + 4 * index),
      frameCount: resource.uint16(at + 8),
      stride: resource.uint16(at + 0xa),
      seconds: resource.float(at + 0xc),
      tracks: resource.pointers(at + 0x20).map((track) => ({
        kind: resource.uint8(track),
        type: resource.uint8(track + 1) & 15,
        id: resource.uint16(track + 2),
        at: track,
      })),
    };
  });
  return { resource, clips };
}
