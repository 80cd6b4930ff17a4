import { createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Diagnostic } from '../core/diagnostic.js';
import { InputError } from '../core/input-error.js';
import { LIMITS, refuseOversize } from '../core/limits.js';
import { count } from '../core/wording.js';
import { explainFileError, unreadable } from './file-errors.js';
import { isLitter } from './mod-folder.js';
import { safeFileName } from './output.js';
import { makeFolder } from './places.js';
import { makeTempFolder, removeTempFolder } from './temp-folder.js';
import { isZipName, zipEntries } from './zip.js';

const MOST_FILES = 20_000;
const DEEPEST = 32;

/** A temporary folder that takes files as streams, within the limit of one archive in all. */
export class Inbox {
  readonly folder = makeTempFolder();
  private files = 0;
  private bytes = 0;

  /** No name leads out of the folder. A ZIP is unpacked into a folder of its name. */
  async receive(name: string, content: Readable): Promise<void> {
    const path = await this.write(name, content);
    if (!isZipName(path)) return;
    const packed = join(this.folder, '.packed');
    renameSync(path, packed);
    await this.unpack(packed, name).finally(() => rmSync(packed, { force: true, maxRetries: 5 }));
  }

  remove(): void {
    removeTempFolder(this.folder);
  }

  private async write(name: string, content: Readable): Promise<string> {
    const parts = name.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
    if (++this.files > MOST_FILES)
      throw new InputError('TOO_LARGE', `The limit for an upload is ${count(MOST_FILES, 'file')}.`);
    if (parts.length === 0 || parts.length > DEEPEST)
      throw new InputError('INVALID_VALUE', `${JSON.stringify(name.slice(0, 80))} cannot name a file.`);
    const path = join(this.folder, ...parts.map((part) => safeFileName(part)));
    if (existsSync(path)) throw new InputError('NAME_TAKEN', `The upload has two files called "${name}".`);
    const spend = (size: number): void =>
      refuseOversize((this.bytes += size), LIMITS.archiveBytes, 'an upload');
    try {
      makeFolder(dirname(path));
      await pipeline(
        content,
        async function* (chunks: AsyncIterable<Buffer>) {
          for await (const chunk of chunks) yield (spend(chunk.length), chunk);
        },
        createWriteStream(path),
      );
    } catch (error) {
      throw explainFileError(error, name) ?? error;
    }
    return path;
  }

  /** Into a folder of this name. */
  async unpack(file: string, name: string): Promise<void> {
    for await (const entry of zipEntries(file, name)) {
      if (entry.name.split('/').some(isLitter)) continue;
      refuseOversize(this.bytes + entry.size, LIMITS.archiveBytes, 'an upload');
      await this.write(`${name}/${entry.name}`, entry.open());
    }
  }
}

export interface UnpackedZip {
  zip: string;
  inbox: Inbox;
  /** Set where it could not be unpacked whole. */
  fault?: Diagnostic;
}

/** Runs `work` with the ZIPs among these paths in temporary folders, and with the other paths. */
export async function withZipsUnpacked<Result>(
  paths: readonly string[],
  work: (zips: UnpackedZip[], others: string[]) => Promise<Result>,
): Promise<Result> {
  const isZip = (path: string): boolean => isZipName(path) && existsSync(path) && statSync(path).isFile();
  const zips = [...new Set(paths.filter(isZip))].map((zip): UnpackedZip => ({ zip, inbox: new Inbox() }));
  try {
    for (const each of zips)
      await each.inbox
        .unpack(each.zip, basename(each.zip))
        .catch((error: unknown) => (each.fault = unreadable(error, each.zip)));
    return await work(
      zips,
      paths.filter((path) => !isZip(path)),
    );
  } finally {
    for (const { inbox } of zips) inbox.remove();
  }
}
