import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import crc32 from 'crc-32';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { InputError } from '../core/input-error.js';

export interface ZipEntry {
  /** As the ZIP has it, with forward slashes. It may lead anywhere. */
  name: string;
  size: number;
  /** Its faults show only here, so an entry that is never opened cannot refuse the ZIP. */
  open(): Readable;
}

const UTF8_FLAG = 0x800;
const PASSWORD = 'It is protected by a password. Unpack it with the password, and import the folder.';

export const isZipName = (name: string): boolean => /\.(zip|oiv)$/i.test(name);

/** macOS and Linux write UTF-8 without saying so, and a name in a code page is hardly ever valid UTF-8. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).normalize('NFC');
}

function refusal(label: string, error: unknown): InputError {
  const { message } = error as Error;
  const cause = message.includes('strong encryption') ? PASSWORD : message;
  return new InputError('UNKNOWN_FORMAT', `"${label}" cannot be unpacked. ${cause}`);
}

async function* contentOf(zip: ZipFile, entry: Entry, label: string): AsyncIterable<Buffer> {
  const name = JSON.stringify(nameOf(entry));
  try {
    if (entry.isEncrypted()) throw new Error(PASSWORD);
    if (!entry.canDecodeFileData())
      throw new Error(
        `${name} is compressed in a way that we cannot read. Unpack the ZIP, and import the folder.`,
      );
    let [size, checksum] = [0, 0];
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      [size, checksum] = [size + chunk.length, crc32.buf(chunk, checksum)];
      if (size > entry.uncompressedSize) break;
      yield chunk;
    }
    if (size !== entry.uncompressedSize || checksum >>> 0 !== entry.crc32)
      throw new Error(`${name} is damaged. Download the ZIP again.`);
  } catch (error) {
    throw refusal(label, error);
  }
}

/** The files of the ZIP at `path`. Read each before asking for the next. `label` names the ZIP in messages. */
export async function* zipEntries(path: string, label: string): AsyncIterable<ZipEntry> {
  let zip: ZipFile | undefined;
  try {
    const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
    const opened = (zip = await yauzl.openPromise(path, options));
    for await (const entry of opened.eachEntry()) {
      const name = nameOf(entry);
      if (name.endsWith('/')) continue;
      yield {
        name,
        size: entry.uncompressedSize,
        open: () => Readable.from(contentOf(opened, entry, label)),
      };
    }
  } catch (error) {
    throw refusal(label, error);
  } finally {
    zip?.close();
  }
}
