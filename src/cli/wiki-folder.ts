import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sha256Of } from '../catalog/contents/look-ups/index.js';
import { InputError } from '../core/input-error.js';
import type { Output } from '../disk/output.js';
import { OwnFiles, WIKI_LIST } from '../disk/own-files.js';
import { outputGuard } from './catalog.js';
import type { Invocation } from './invocation.js';
import { saveFiles } from './save.js';

/** Where one wiki is written. A later run replaces and removes its own files, but none that was edited since. */
export class WikiFolder {
  private readonly own: OwnFiles;

  constructor(
    private readonly cli: Invocation,
    private readonly root: string,
    /** Tells this wiki's files from those of another in the same folder. */
    private readonly wiki: readonly string[],
    private readonly force?: boolean,
  ) {
    this.own = new OwnFiles(root, WIKI_LIST);
  }

  async refuseOthersFiles(outputs: readonly Output[]): Promise<void> {
    for (const { path } of this.force ? [] : outputs) {
      const file = join(this.root, path);
      outputGuard(this.cli)(file);
      if (!existsSync(file) || (await this.own.requestOf(path)) === this.requestFor('pages')) continue;
      const message = 'It has been edited, or belongs to another wiki, so no page was written.';
      throw new InputError('FILE_EXISTS', message, { file });
    }
  }

  /** `pictures` are in the folder already. Without them, those of an earlier run stay for the next. */
  async write(outputs: Output[], pictures?: readonly string[]): Promise<void> {
    await this.refuseOthersFiles(outputs);
    await saveFiles(this.cli, this.root, outputs, { force: true, guard: outputGuard(this.cli) });
    await this.keepOnly(
      'pages',
      outputs.map(({ path }) => path),
    );
    if (pictures) await this.keepOnly('pictures', pictures);
    this.own.tidy();
  }

  private requestFor(part: string): string {
    return sha256Of(Buffer.from(JSON.stringify([part, this.wiki])));
  }

  private async keepOnly(part: string, paths: readonly string[]): Promise<void> {
    const request = this.requestFor(part);
    // On Windows, a title whose letter case has changed is still the same file.
    const wanted = new Set(paths.map((path) => path.toLowerCase()));
    await this.own.remove(this.own.paths(request).filter((path) => !wanted.has(path.toLowerCase())));
    for (const path of paths) await this.own.add(path, request);
  }
}
