import { concatUint8Arrays } from 'uint8array-extras';

/** Few enough to be the arguments of one call. */
const CHARACTERS_PER_CALL = 8192;

/** A view of the same memory, for writing numbers and for reading many. */
export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

// Little-endian, and far cheaper than making a view for one number. The caller checks that the bytes are there.

export function uint16At(bytes: Uint8Array, offset: number): number {
  return (bytes[offset] ?? 0) | ((bytes[offset + 1] ?? 0) << 8);
}

export function int16At(bytes: Uint8Array, offset: number): number {
  return (uint16At(bytes, offset) << 16) >> 16;
}

export function int32At(bytes: Uint8Array, offset: number): number {
  return uint16At(bytes, offset) | (uint16At(bytes, offset + 2) << 16);
}

export function uint32At(bytes: Uint8Array, offset: number): number {
  return int32At(bytes, offset) >>> 0;
}

const floatBits = new DataView(new ArrayBuffer(4));

export function float32At(bytes: Uint8Array, offset: number): number {
  floatBits.setInt32(0, int32At(bytes, offset));
  return floatBits.getFloat32(0);
}

/** One character a byte, so that the bytes can be had back. TextDecoder's "latin1" is Windows-1252, which cannot. */
export function latin1Text(bytes: Uint8Array, start = 0, end = bytes.length): string {
  let text = '';
  for (let at = start; at < end; at += CHARACTERS_PER_CALL) {
    const codes = bytes.subarray(at, Math.min(end, at + CHARACTERS_PER_CALL));
    text += Reflect.apply(String.fromCharCode, null, codes) as string;
  }
  return text;
}

export function latin1Bytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** The four characters at `offset`, or fewer where the bytes end. */
export function tagAt(bytes: Uint8Array, offset: number): string {
  return latin1Text(bytes, offset, offset + 4);
}

export function roundUp(size: number, multiple: number): number {
  return Math.ceil(size / multiple) * multiple;
}

export function uint16(value: number): Uint8Array {
  return Uint8Array.of(value, value >>> 8);
}

export function uint32(value: number): Uint8Array {
  return Uint8Array.of(value, value >>> 8, value >>> 16, value >>> 24);
}

/** A tag, the payload's size and the payload, as both IFP and GXT frame their parts. */
export function chunk(tag: string, payload: Uint8Array): Uint8Array {
  return concatUint8Arrays([latin1Bytes(tag), uint32(payload.length), payload]);
}

export function zeroPadded(bytes: Uint8Array, multiple: number): Uint8Array {
  const padded = new Uint8Array(roundUp(bytes.length, multiple));
  padded.set(bytes);
  return padded;
}
