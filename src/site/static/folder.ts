import { createHash, type Hash } from 'node:crypto';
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

/** For a file that is made by other means, or was listed by a release that noted no hashes. */
const NO_HASH = '';

const newHash = (): Hash => createHash('sha256');
const hashOf = (contents: string | Uint8Array): string => newHash().update(contents).digest('hex');
const lineOf = (path: string, hash: string): string => `${`${path} ${hash}`.trimEnd()}\n`;

/** A site's folder. It lists what it writes, so that a later run replaces and removes only what nobody has edited. */
export class SiteFolder {
  /** The files that were left as they are, since someone has edited them. */
  readonly edited: string[] = [];
  /** By path, the hashes that the file may have. After a run that was cut short, there can be two. */
  private readonly listed = new Map<string, string[]>();
  private readonly written = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly force: boolean,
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
    for (const [path = '', hash = NO_HASH] of lines.map((line) => line.split(' ')))
      if (OWN_PATH.test(path)) this.listed.set(path, [...(this.listed.get(path) ?? []), hash]);
    makeFolder(root);
    this.writeManifest();
  }

  has(path: string): boolean {
    return this.written.has(path);
  }

  /** Keeps a file that is there already with these contents, and tells whether it is. */
  keeps(path: string, contents: string | Uint8Array): boolean {
    const file = join(this.root, path);
    const isAsLong = statSync(file, { throwIfNoEntry: false })?.size === Buffer.byteLength(contents);
    const isThere = isAsLong && readFileSync(file).equals(Buffer.from(contents));
    if (isThere) this.claim(path, hashOf(contents));
    return isThere;
  }

  /** A full disk or a kill leaves the earlier file whole. An unchanged file keeps its date, and need not be uploaded again. */
  write(path: string, contents: string | Uint8Array): void {
    if (this.keeps(path, contents)) return;
    writeFileSync(join(this.root, UNFINISHED), contents);
    this.place(UNFINISHED, path, hashOf(contents));
  }

  /** For a file that is too large to hold: gives the way to add to it, and the way to put it in its place. */
  begin(path: string): { append: (text: string) => void; end: () => void } {
    const [growing, hash] = [join(this.root, GROWING), newHash()];
    writeFileSync(growing, '');
    return {
      append(text) {
        hash.update(text);
        appendFileSync(growing, text);
      },
      end: () => this.place(GROWING, path, hash.digest('hex')),
    };
  }

  /** Makes a path the site's own. */
  claim(path: string, hash = NO_HASH): string {
    // Listed first, so that a run that is cut short leaves no orphan.
    if (!this.listed.get(path)?.includes(hash)) appendFileSync(join(this.root, MANIFEST), lineOf(path, hash));
    this.listed.set(path, [hash]);
    this.written.add(path);
    return path;
  }

  /** Tells whether a file must stay as it is, and notes it if so. */
  private spares(path: string): boolean {
    const [file, hashes = []] = [join(this.root, path), this.listed.get(path)];
    if (this.force || hashes.includes(NO_HASH) || !existsSync(file)) return false;
    const bytes = readFileSync(file);
    // Git on Windows may have changed the line endings.
    const asWritten = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    if ([bytes, asWritten].some((form) => hashes.includes(hashOf(form)))) return false;
    this.edited.push(path);
    this.written.add(path);
    return true;
  }

  private place(temporary: string, path: string, hash: string): void {
    if (this.spares(path)) return;
    const file = join(this.root, this.claim(path, hash));
    mkdirSync(dirname(file), { recursive: true });
    renameSync(join(this.root, temporary), file);
  }

  removeUnfinishedFiles(): void {
    for (const name of [UNFINISHED, GROWING]) rmSync(join(this.root, name), { force: true });
  }

  async removeStaleFiles(): Promise<void> {
    const drawn = new OwnFiles(this.root, DRAWN_LIST);
    const pictures = new Set(this.force ? [] : drawn.paths());
    for (const path of this.listed.keys()) {
      if (this.written.has(path) || this.spares(path)) continue;
      if (pictures.has(path) && existsSync(join(this.root, path)) && !(await drawn.requestOf(path))) {
        this.edited.push(path);
        continue;
      }
      rmSync(join(this.root, path), { force: true });
      this.removeIfEmpty(posix.dirname(path));
      this.listed.delete(path);
    }
    this.writeManifest();
    // It would go on naming the scenes of a mod that is no longer published.
    drawn.tidy();
  }

  private removeIfEmpty(path: string): void {
    const folder = join(this.root, path);
    if (path === '.' || !existsSync(folder) || readdirSync(folder).length > 0) return;
    rmdirSync(folder);
    this.removeIfEmpty(posix.dirname(path));
  }

  private writeManifest(): void {
    const lines = [...this.listed].flatMap(([path, hashes]) => hashes.map((hash) => lineOf(path, hash)));
    const text = `${MANIFEST_HEADING}\n${lines.sort().join('')}`;
    writeOutputs(this.root, [outputOf(MANIFEST, text)], { force: true });
  }
}
