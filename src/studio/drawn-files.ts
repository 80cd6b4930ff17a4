import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

export const DRAWN_LIST = '.cutscenes-drawn';

async function hashOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}

/** A folder's list of what was drawn into it and from what, so that nothing is drawn twice. */
export class DrawnFiles {
  /** By path: the hash of its order, and that of its bytes. */
  private readonly entries = new Map<string, [order: string, bytes: string]>();
  private readonly list: string;

  constructor(readonly root: string) {
    this.list = join(root, DRAWN_LIST);
    const text = existsSync(this.list) ? readFileSync(this.list, 'utf8') : '';
    for (const [, order = '', bytes = '', path = ''] of text.matchAll(/^(\w+) (\w+) (.+)$/gm))
      this.entries.set(path, [order, bytes]);
  }

  /** The hash of the order that a file was drawn for, if it is still as it was drawn. */
  async orderOf(path: string): Promise<string | undefined> {
    const [[order, bytes] = [], file] = [this.entries.get(path), join(this.root, path)];
    return order && existsSync(file) && (await hashOf(file)) === bytes ? order : undefined;
  }

  /** At once, so that a run that is cut short keeps what it has drawn. */
  async add(path: string, order: string): Promise<void> {
    const bytes = await hashOf(join(this.root, path));
    this.entries.set(path, [order, bytes]);
    appendFileSync(this.list, `${order} ${bytes} ${path}\n`);
  }

  /** Drops the rows that later ones replace, and those of files that are gone. */
  tidy(): void {
    const rows = [...this.entries].filter(([path]) => existsSync(join(this.root, path)));
    if (existsSync(this.list))
      writeFileSync(this.list, rows.map(([path, hashes]) => `${hashes.join(' ')} ${path}\n`).join(''));
  }
}
