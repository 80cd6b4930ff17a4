import type { Portrait } from '../stage/portrait.js';
import { paths } from './paths.js';

/** What was drawn for a static site. Each look-up gives a path of the site, or nothing. */
export class Drawn {
  /** By scene: how many stills it has. */
  readonly stills = new Map<string, number>();
  readonly videos = new Set<string>();
  /** By model, and then by collection. */
  readonly portraits = new Map<string, Map<string, Pick<Portrait, 'score'>>>();

  still(id: string, number = 1): string | undefined {
    return number <= (this.stills.get(id) ?? 0) ? paths.picture(id, number) : undefined;
  }

  video(id: string): string | undefined {
    return this.videos.has(id) ? paths.video(id) : undefined;
  }

  /** The best picture of any of these models, in one collection or in all. */
  portrait(models: readonly { name: string }[], collection?: string): string | undefined {
    const [best] = models
      .flatMap(({ name }) =>
        Array.from(this.portraits.get(name) ?? [], ([own, { score }]) => ({ name, own, score })),
      )
      .filter(({ own }) => own === (collection ?? own))
      .sort((a, b) => b.score - a.score);
    return best && paths.portrait(`${best.own}/${best.name}`);
  }
}
