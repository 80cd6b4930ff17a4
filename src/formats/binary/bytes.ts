/** A view of the same memory, for Buffer's readers. */
export function viewOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The four characters at `offset`, or fewer where the bytes end. */
export function tagAt(bytes: Uint8Array, offset: number): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + 4));
}

export function roundUp(size: number, multiple: number): number {
  return Math.ceil(size / multiple) * multiple;
}

export function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

/** A tag, the payload's size and the payload, as both IFP and GXT frame their parts. */
export function chunk(tag: string, payload: Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(tag, 'latin1'), uint32(payload.length), payload]);
}

export function zeroPadded(bytes: Uint8Array, multiple: number): Buffer {
  return Buffer.concat([bytes], roundUp(bytes.length, multiple));
}
