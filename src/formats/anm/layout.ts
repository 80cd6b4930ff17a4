/**
 * A RenderWare chunk header (type, size, library version), then u32 version, u32 interpolator, u32 key count,
 * u32 flags, f32 seconds and the keys. A key starts with its time, as f32 seconds.
 */
export const ANM = {
  chunkType: 0x1b,
  version: 0x100,
  versionOffset: 12,
  keyCountOffset: 20,
  durationOffset: 28,
  keysOffset: 32,
  keySize: 36,
} as const;
