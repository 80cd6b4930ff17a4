import { join } from 'node:path';
import type { Store } from '../catalog/db/store.js';
import { InputError } from '../core/input-error.js';
import { safeFileName } from '../disk/output.js';
import {
  linesOf,
  middlesOfShots,
  type Order,
  type OrderedScreen,
  stretchInName,
  USUAL_HEIGHT,
} from '../render/film.js';
import { describeGaps } from '../stage/gaps.js';
import type { Stage } from '../stage/stage.js';
import { Studio, type StudioOptions, type Subject } from './studio.js';

/** Times are in seconds. */
export interface RenderOptions extends StudioOptions {
  /** The one moment to draw. Without it, the middle of each shot. */
  at?: number;
  video?: boolean;
  from?: number;
  to?: number;
  /** The id of a scene to draw at each one's right. */
  beside?: string;
  subtitles?: boolean;
  language?: string;
  height?: number;
  onProgress?: (done: number, total: number) => void;
}

export interface RenderReport {
  files: string[];
  /** Of those, how many were drawn now, and how many were up to date. */
  drawn: number;
  kept: number;
  /** What the pictures and videos lack. */
  notes: string[];
}

interface Side extends Subject {
  id: string;
}

function languageOf({ captions = [] }: Stage, id: string, wanted?: string): string | undefined {
  const languages = [...new Set(captions.flatMap(({ words }) => [...words.keys()]))];
  if (wanted === undefined) return languages.includes('american') ? 'american' : languages[0];
  if (captions.length === 0 || languages.includes(wanted.toLowerCase())) return wanted.toLowerCase();
  const others = languages.length > 0 ? `It has ${languages.join(', ')}.` : "Import the game's text.";
  throw new InputError('NOT_FOUND', `"${id}" has no words in "${wanted}". ${others}`);
}

async function sideOf(studio: Studio, id: string): Promise<Side> {
  const subject = await studio.scene(id);
  if (subject.stage.camera.source) return { ...subject, id: id.toLowerCase() };
  throw new InputError(
    'NOT_FOUND',
    `"${id}" has no camera to draw it through. Import its .dat, or its .wad files.`,
  );
}

/** Each with the end of its file's name. */
function ordersFor(sides: [Side, ...Side[]], options: RenderOptions, sound?: string): [string, Order][] {
  const { at, video, from, to, subtitles = true, language, height = USUAL_HEIGHT } = options;
  const screensAt = (timeMs?: number): OrderedScreen[] =>
    sides.map(({ id, stage, screen, screenAt }) => ({
      ...(timeMs === undefined ? screen : screenAt(timeMs)),
      lines: subtitles ? linesOf(stage, languageOf(stage, id, language)) : undefined,
      title: sides.length > 1 ? id : undefined,
    }));
  const endMs = Math.ceil(Math.max(...sides.map(({ stage }) => stage.durationMs)));
  const within = (seconds: number): number => {
    if (Math.round(1000 * seconds) <= endMs) return Math.round(1000 * seconds);
    throw new InputError('INVALID_VALUE', `"${sides[0].id}" ends at ${endMs / 1000} s, before ${seconds} s.`);
  };
  const picture = (timeMs: number): Order => ({
    type: 'image/png',
    timeMs,
    height,
    screens: screensAt(timeMs),
  });
  if (at !== undefined) return [[`-at-${at}.png`, picture(within(at))]];
  if (!video)
    return middlesOfShots(sides[0].stage).map((timeMs, index) => [`-shot-${index + 1}.png`, picture(timeMs)]);

  const [fromMs, toMs] = [within(from ?? 0), to === undefined ? endMs : within(to)];
  if (toMs <= fromMs) throw new InputError('INVALID_VALUE', 'A video must end after it starts.');
  const stretch = stretchInName({ fromMs, toMs }, endMs);
  return [[`${stretch}.webm`, { type: 'video/webm', fromMs, toMs, sound, height, screens: screensAt() }]];
}

/** Draws scenes as PNG pictures or WebM videos. */
export function renderScenes(
  store: Store,
  ids: readonly string[],
  options: RenderOptions,
): Promise<RenderReport> {
  return Studio.use(store, options, async (studio) => {
    const [files, notes] = [new Set<string>(), new Set<string>()];
    const others = options.beside === undefined ? [] : [await sideOf(studio, options.beside)];
    for (const [done, id] of ids.entries()) {
      const sides: [Side, ...Side[]] = [await sideOf(studio, id), ...others];
      const { sound, silence } = options.video ? await studio.sound(id) : {};
      if (silence) notes.add(`${id}: The video is silent. ${silence}`);
      for (const side of sides) for (const gap of describeGaps(side.stage)) notes.add(`${side.id}: ${gap}`);

      const stem = sides.map((side) => side.id.replace('/', '.')).join('-beside-');
      const orders = ordersFor(sides, options, sound);
      for (const [index, [ending, order]] of orders.entries()) {
        const name = safeFileName(stem + ending);
        const tell = (share: number): void =>
          options.onProgress?.(done + (index + share) / orders.length, ids.length);
        await studio.draw(name, order, tell);
        tell(1);
        files.add(join(options.out, name));
      }
      if (options.video || options.at !== undefined) continue;
      // The scene may have had more shots.
      await studio.discard(
        (name) =>
          name.replace(/\d+\.png$/, '') === safeFileName(`${stem}-shot-`) &&
          !files.has(join(options.out, name)),
      );
    }
    return { files: [...files], ...studio.counts, notes: [...notes] };
  });
}
