import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { outputOf } from '../../disk/output.js';
import { DRAWN_LIST, OwnFiles } from '../../disk/own-files.js';
import { makeFolder } from '../../disk/places.js';
import { writeOutputs } from '../../disk/write-outputs.js';

const MANIFEST = '.cutscenes-site';
const [UNFINISHED, GROWING] = [`${MANIFEST}.partial`, `${MANIFEST}.growing`];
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
    // A full disk may have cut the last line short.
    const lines = isOurs ? readFileSync(manifest, 'utf8').split(/\r?\n/).slice(0, -1) : [];
    this.earlier = new Set(lines.filter((line) => OWN_PATH.test(line)));
    makeFolder(root);
    this.writeManifest(this.earlier);
  }

  has(path: string): boolean {
    return this.written.has(path);
  }

  /** Whether the file is there already, with these contents. */
  holds(path: string, contents: string | Uint8Array): boolean {
    const file = join(this.root, path);
    const isAsLong = statSync(file, { throwIfNoEntry: false })?.size === Buffer.byteLength(contents);
    return isAsLong && readFileSync(file).equals(Buffer.from(contents));
  }

  /** A full disk or a kill leaves the earlier file whole. An unchanged file keeps its date, and need not be uploaded again. */
  write(path: string, contents: string | Uint8Array): void {
    if (this.holds(path, contents)) return void this.claim(path);
    writeFileSync(join(this.root, UNFINISHED), contents);
    this.place(UNFINISHED, path);
  }

  /** For a file that is too large to hold: gives the way to add to it, and the way to put it in its place. */
  begin(path: string): { append: (text: string) => void; end: () => void } {
    const growing = join(this.root, GROWING);
    writeFileSync(growing, '');
    return { append: (text) => appendFileSync(growing, text), end: () => this.place(GROWING, path) };
  }

  /** Makes a path the site's own, for a file that is written by other means or is there already. */
  claim(path: string): string {
    // Listed first, so that a run that is cut short leaves no orphan.
    if (!this.earlier.has(path)) appendFileSync(join(this.root, MANIFEST), `${path}\n`);
    this.written.add(path);
    return path;
  }

  private place(temporary: string, path: string): void {
    const file = join(this.root, this.claim(path));
    mkdirSync(dirname(file), { recursive: true });
    renameSync(join(this.root, temporary), file);
  }

  removeUnfinishedFiles(): void {
    for (const name of [UNFINISHED, GROWING]) rmSync(join(this.root, name), { force: true });
  }

  removeStaleFiles(): void {
    for (const path of this.earlier) {
      if (this.written.has(path)) continue;
      rmSync(join(this.root, path), { force: true });
      this.removeIfEmpty(posix.dirname(path));
    }
    this.writeManifest(this.written);
    // It would go on naming the scenes of a mod that is no longer published.
    new OwnFiles(this.root, DRAWN_LIST).tidy();
  }

  private removeIfEmpty(path: string): void {
    const folder = join(this.root, path);
    if (path === '.' || !existsSync(folder) || readdirSync(folder).length > 0) return;
    rmdirSync(folder);
    this.removeIfEmpty(posix.dirname(path));
  }

  private writeManifest(paths: Set<string>): void {
    writeOutputs(this.root, [outputOf(MANIFEST, [MANIFEST_HEADING, ...[...paths].sort(), ''].join('\n'))], {
      force: true,
    });
  }
}
