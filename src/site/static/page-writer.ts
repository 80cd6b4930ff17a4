import type { Studio } from '../../studio/studio.js';
import type { SiteFolder } from './folder.js';

const MOST_WAITING_CHARACTERS = 4_000_000;

/** Pages are made while the browser draws, but none is written before its pictures, which may never come. */
export class PageWriter {
  private readonly waiting: [path: string, html: string][] = [];
  private characters = 0;

  constructor(
    private readonly folder: SiteFolder,
    private studio?: Studio,
  ) {}

  async write(path: string, html: string): Promise<void> {
    if (!this.studio) return this.folder.write(path, html);
    if (!this.folder.keeps(path, html)) {
      this.waiting.push([path, html]);
      this.characters += html.length;
    }
    await (this.characters > MOST_WAITING_CHARACTERS ? this.finish() : this.studio.attend());
  }

  async finish(): Promise<void> {
    await this.studio?.finish();
    this.studio = undefined;
    for (const [path, html] of this.waiting.splice(0)) this.folder.write(path, html);
  }
}
