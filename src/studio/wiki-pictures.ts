import { requireCollection } from '../catalog/contents/look-ups/index.js';
import { scenesAsPlayed } from '../catalog/contents/look-ups/missions.js';
import type { Store } from '../catalog/db/store.js';
import { InputError } from '../core/input-error.js';
import { shortened } from '../core/wording.js';
import type { WikiPictureInput } from '../generated/graphql.js';
import { middlesOfShots, type PictureOrder, USUAL_HEIGHT } from '../render/film.js';
import { capitalised, TakenTitles, titleWords } from '../render/wiki/titles.js';
import { type Portrait, portraitsIn } from '../stage/portrait.js';
import type { Stage } from '../stage/stage.js';
import { Studio, type StudioOptions, type Subject } from './studio.js';

export interface WikiPictures {
  /** Of the models, the best first. */
  pictures: WikiPictureInput[];
  /** What has no picture, and why. */
  notes: string[];
}

const PORTRAIT_HEIGHT = 480;

/** The middle of the longest shot. */
function momentOf(stage: Stage): number {
  const lengths = stage.camera.shots.map(({ startMs, endMs }) => endMs - startMs);
  return middlesOfShots(stage)[lengths.indexOf(Math.max(...lengths))] ?? 0;
}

/** Draws a picture of each scene of a collection and of each model in them, under names that MediaWiki keeps. */
export function drawWikiPictures(
  store: Store,
  name: string,
  options: StudioOptions & { onProgress?: (done: number, total: number) => void },
): Promise<WikiPictures> {
  return Studio.use(store, options, async (studio) => {
    const collection = requireCollection(store.reader, name);
    const scenes = scenesAsPlayed(store.reader, collection).filter(({ revision }) => revision > 0);
    const taken = new TakenTitles();
    async function draw(
      words: string,
      { screen }: Pick<Subject, 'screen'>,
      at: Omit<PictureOrder, 'type'>,
    ): Promise<string> {
      // MediaWiki refuses a name that seems to have a second extension.
      const stem = titleWords(`${collection.name} ${words}`.replaceAll('.', ' '));
      const file = `${taken.claim(capitalised(stem))}.jpg`;
      const height = at.crop ? PORTRAIT_HEIGHT : USUAL_HEIGHT;
      await studio.draw(file, {
        type: 'image/jpeg',
        timeMs: at.timeMs,
        crop: at.crop,
        height,
        screens: [screen],
      });
      return file;
    }

    const { pictures, notes }: WikiPictures = { pictures: [], notes: [] };
    const [best, bare] = [new Map<string, Portrait & Pick<Subject, 'screen'>>(), [] as string[]];
    for (const [done, { name: scene }] of scenes.entries()) {
      // The portraits take about as long as the scenes.
      options.onProgress?.(done, 2 * scenes.length);
      const subject = await studio.scene(`${collection.name}/${scene}`).catch((error: unknown) => {
        if (error instanceof InputError) return void notes.push(`${scene} has no picture. ${error.message}`);
        throw error;
      });
      if (!subject) continue;
      const { stage, screen, screenAt } = subject;
      if (!stage.camera.source || !(screen.set || stage.actors.some(({ look }) => look === 'MODEL'))) {
        bare.push(scene);
        continue;
      }
      const timeMs = momentOf(stage);
      pictures.push({
        scene,
        file: await draw(`cutscene ${scene}`, { screen: screenAt(timeMs) }, { timeMs }),
      });
      for (const [model, portrait] of portraitsIn(stage))
        if (portrait.score > (best.get(model)?.score ?? 0))
          best.set(model, { ...portrait, screen: screenAt(portrait.timeMs) });
    }

    // Scene by scene, so that the browser loads each once.
    const portraits = [...best].sort(([, a], [, b]) => a.screen.stage.localeCompare(b.screen.stage));
    const drawn = [];
    for (const [done, [model, portrait]] of portraits.entries()) {
      options.onProgress?.(portraits.length + done, 2 * portraits.length);
      drawn.push({ model, score: portrait.score, file: await draw(`model ${model}`, portrait, portrait) });
    }
    pictures.push(...drawn.sort((a, b) => b.score - a.score).map(({ model, file }) => ({ model, file })));
    if (bare.length > 0)
      notes.push(
        `These scenes have no picture, since they lack a camera, or both their models and their set: ${shortened(bare, 10).join(', ')}.`,
      );
    return { pictures, notes };
  });
}
