import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { makeFolder } from '../../disk/places.js';

const MANIFEST = '.cutscenes-site';
const MANIFEST_HEADING =
  '# Written by "cutscenes site", which removes these files when it no longer needs them.';
// The manifest says what to delete, so only paths that we could have written are believed.
const OWN_PATH = /^([\w~-][\w~.-]*\/)*[\w~-][\w~.-]*$/;

/** A site's folder. It lists what it writes, so that a later run removes stale pages and nothing else. */
export class SiteFolder {
  private readonly earlier: Set<string>;
  private readonly written = new Set<string>();

  constructor(
    private readonly root: string,
    force: boolean,
  ) {
    const manifest = join(root, MANIFEST);
    const isOurs = existsSync(manifest);
    if (existsSync(root) && !statSync(root).isDirectory()) {
      throw new InputError('NOT_A_FOLDER', `"${root}" is a file, not a folder.`);
    }
    if (!isOurs && !force && existsSync(root) && readdirSync(root).length > 0) {
      throw new InputError(
        'OUTPUT_EXISTS',
        `"${root}" is not empty, and holds no site that this command wrote. Use --force to write into it.`,
      );
    }
    const lines = isOurs ? readFileSync(manifest, 'utf8').split(/\r?\n/) : [];
    this.earlier = new Set(lines.filter((line) => OWN_PATH.test(line)));
    makeFolder(root);
    this.writeManifest(this.earlier);
  }

  has(path: string): boolean {
    return this.written.has(path);
  }

  write(path: string, contents: string | Uint8Array): void {
    // Listed first, so that a run that is cut short leaves no orphan.
    if (!this.earlier.has(path)) appendFileSync(join(this.root, MANIFEST), `${path}\n`);
    this.written.add(path);
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents);
  }

  /** Adds to a file that this run has written. */
  append(path: string, text: string): void {
    appendFileSync(join(this.root, path), text);
  }

  removeStaleFiles(): void {
    for (const path of this.earlier) {
      if (this.written.has(path)) continue;
      rmSync(join(this.root, path), { force: true });
      this.removeIfEmpty(posix.dirname(path));
    }
    this.writeManifest(this.written);
  }

  private removeIfEmpty(path: string): void {
    const folder = join(this.root, path);
    if (path === '.' || !existsSync(folder) || readdirSync(folder).length > 0) return;
    rmdirSync(folder);
    this.removeIfEmpty(posix.dirname(path));
  }

  private writeManifest(paths: Set<string>): void {
    writeFileSync(join(this.root, MANIFEST), [MANIFEST_HEADING, ...[...paths].sort(), ''].join('\n'));
  }
}
