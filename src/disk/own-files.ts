import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

export const DRAWN_LIST = '.cutscenes-drawn';
export const WIKI_LIST = '.cutscenes-wiki';
// A list says what may be replaced or removed, so it is not believed about anything outside its folder.
const LEADS_OUT = /(^|[/\\])\.\.([/\\]|$)/;

async function hashOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}

/** A folder's list of what a command put there and for what request. A file that was changed since is the user's. */
export class OwnFiles {
  /** By path: the hash of its request, and that of its bytes. */
  private readonly entries = new Map<string, [request: string, bytes: string]>();
  private readonly list: string;

  constructor(
    readonly root: string,
    listName: string,
  ) {
    this.list = join(root, listName);
    const text = existsSync(this.list) ? readFileSync(this.list, 'utf8') : '';
    for (const [, request = '', bytes = '', path = ''] of text.matchAll(/^(\w+) (\w+) (.+)$/gm))
      if (!LEADS_OUT.test(path)) this.entries.set(path, [request, bytes]);
  }

  /** All that are listed, or those of one request. */
  paths(request?: string): string[] {
    return [...this.entries].flatMap(([path, [own]]) => (own === (request ?? own) ? [path] : []));
  }

  /** The hash of the request that a file was made for, if it is still as it was made. */
  async requestOf(path: string): Promise<string | undefined> {
    const [[request, bytes] = [], file] = [this.entries.get(path), join(this.root, path)];
    return request && existsSync(file) && (await hashOf(file)) === bytes ? request : undefined;
  }

  /** At once, so that a run that is cut short keeps what it has made. */
  async add(path: string, request: string): Promise<void> {
    const bytes = await hashOf(join(this.root, path));
    this.entries.set(path, [request, bytes]);
    appendFileSync(this.list, `${request} ${bytes} ${path}\n`);
  }

  /** Removes those of these files that are still as they were made. */
  async remove(paths: readonly string[]): Promise<void> {
    for (const path of paths) if (await this.requestOf(path)) rmSync(join(this.root, path));
  }

  /** Drops the rows that later ones replace, and those of files that are gone. */
  tidy(): void {
    if (!existsSync(this.list)) return;
    const rows = [...this.entries].filter(([path]) => existsSync(join(this.root, path)));
    if (rows.length === 0) return rmSync(this.list);
    writeFileSync(this.list, rows.map(([path, hashes]) => `${hashes.join(' ')} ${path}\n`).join(''));
  }
}
