import type { RunQuery } from '../../api/run-query.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import { middlesOfShots, type Order, type OrderedScreen, USUAL_HEIGHT } from '../../render/film.js';
import { type Portrait, portraitsIn } from '../../stage/portrait.js';
import type { Studio } from '../../studio/studio.js';
import { allNodes } from '../all-nodes.js';
import { Drawn } from '../drawn.js';
import { shortenPath } from '../file-names.js';
import { paths } from '../paths.js';
import { MOST_STILLS } from '../scene/storyboard.js';
import type { SiteFolder } from './folder.js';

const SCENES = graphql(`
  query ScenesToDraw($after: String) {
    list: scenes(filter: { hasFiles: true }, first: 500, after: $after) {
      nodes {
        id
        hasCamera
        collection {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const MODELS = graphql(`
  query ModelsToDraw($after: String) {
    list: models(first: 100, after: $after, includeUnused: true) {
      nodes {
        name
        files {
          collection {
            name
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const HEIGHT = 360;
/** For a model that no camera shows: the middle of its own view, which any shot beats. */
const BY_ITSELF: Portrait = { timeMs: 0, crop: { x: 0, y: 0, size: 1 }, score: 0 };

export interface DrawOptions {
  /** Draws the storyboards, the models and the characters. */
  pictures?: boolean;
  /** Gives each scene a video. */
  video?: boolean;
  /** Of the videos, in pixels. */
  height?: number;
  onDrawing: (share: number) => void;
}

/** Orders a site's pictures and videos, which the studio goes on drawing. A scene or model that cannot be read costs only its own, with a note. */
export async function orderDrawings(
  query: RunQuery,
  studio: Studio,
  folder: SiteFolder,
  { pictures, video, height = USUAL_HEIGHT, onDrawing }: DrawOptions,
): Promise<{ drawn: Drawn; notes: string[] }> {
  const [drawn, notes, silent] = [new Drawn(), [] as string[], [] as string[]];
  const candidates = new Map<
    string,
    Portrait & { model: string; collection: string; screen: OrderedScreen }
  >();
  const read = <T>(id: string, subject: Promise<T>): Promise<T | undefined> =>
    subject.catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      return void notes.push(`${id} was not drawn. ${error.message}`);
    });

  const scenes = (await allNodes(query, SCENES, {})).filter(({ hasCamera }) => hasCamera);
  // The portraits count as one scene more.
  const draw = (path: string, order: Order, done: number, step: number): void =>
    studio.enqueue(folder.claim(shortenPath(path)), order, (share) =>
      onDrawing((done + share * step) / (scenes.length + 1)),
    );
  for (const [done, { id, collection }] of scenes.entries()) {
    await studio.attend();
    const subject = await read(id, studio.scene(id));
    if (!subject?.stage.camera.source) continue;
    const { stage, screen, screenAt } = subject;
    if (pictures) {
      const moments = middlesOfShots(stage).slice(0, MOST_STILLS);
      for (const [index, timeMs] of moments.entries())
        draw(
          paths.picture(id, index + 1),
          { type: 'image/jpeg', timeMs, height: HEIGHT, screens: [screenAt(timeMs)] },
          done,
          0,
        );
      drawn.stills.set(id, moments.length);
      for (const [model, portrait] of portraitsIn(stage)) {
        const key = `${collection.name}/${model}`;
        if (portrait.score > (candidates.get(key)?.score ?? 0))
          candidates.set(key, {
            ...portrait,
            model,
            collection: collection.name,
            screen: screenAt(portrait.timeMs),
          });
      }
    }
    if (!video || stage.durationMs === 0) continue;
    const { sound } = await studio.sound(id);
    const order = { fromMs: 0, toMs: Math.ceil(stage.durationMs), sound, height, screens: [screen] };
    draw(paths.video(id), { type: 'video/webm', ...order }, done, 1);
    drawn.videos.add(id);
    if (!sound) silent.push(id);
  }

  for (const { name: model, files } of pictures ? await allNodes(query, MODELS, {}) : [])
    for (const { name: collection } of files.map((file) => file.collection)) {
      const id = `${collection}/${model}`;
      const screen = !candidates.has(id) && (await read(id, studio.model(id)));
      if (screen) candidates.set(id, { ...BY_ITSELF, model, collection, screen });
    }
  // Scene by scene, so that the browser loads each once. A model by itself sets the scale of all that follows.
  const portraits = [...candidates].sort(
    ([, a], [, b]) => Math.sign(b.score) - Math.sign(a.score) || a.screen.stage.localeCompare(b.screen.stage),
  );
  for (const [index, [id, { model, collection, screen, timeMs, crop, score }]] of portraits.entries()) {
    const order: Order = { type: 'image/jpeg', timeMs, crop, height: HEIGHT, screens: [screen] };
    draw(paths.portrait(id), order, scenes.length + index / portraits.length, 0);
    drawn.portraits.set(
      model,
      (drawn.portraits.get(model) ?? new Map<string, { score: number }>()).set(collection, { score }),
    );
  }
  if (silent.length > 0)
    notes.push(
      `These videos are silent, since the catalog has no sound for them: ${shortened(silent, 10).join(', ')}.`,
    );
  return { drawn, notes };
}
