/** A file to write or send. Its bytes are fetched piece by piece, since an archive is too large to hold. */
export interface Output {
  /** Relative, with forward slashes, each part already safe. */
  path: string;
  size: number;
  chunks(): Iterable<Uint8Array>;
}

const WINDOWS_DEVICE = /^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** One part of a path that cannot lead out of its folder or, on Windows, name a device. */
export function safeFileName(name: string, platform: string = process.platform): string {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, '_').replace(/[. ]$/, '_');
  return platform === 'win32' && WINDOWS_DEVICE.test(plain) ? `_${plain}` : plain;
}

export function outputOf(path: string, content: Uint8Array | string): Output {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { path, size: bytes.length, chunks: () => [bytes] };
}
