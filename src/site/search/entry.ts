import { clock } from '../../render/clock.js';
import { anchors, paths } from '../paths.js';
import type { SearchEntry } from './results.js';

export type { SearchEntry };

export function sceneEntry(
  kind: SearchEntry['kind'],
  id: string,
  title: string,
  detail: string | null,
): SearchEntry {
  return { kind, title, detail, place: id, path: paths.scene(id) };
}

interface Line extends Pick<SearchEntry, 'title' | 'detail'> {
  language: string | null;
  sceneTimeMs: number;
}

export function lineEntry(sceneId: string, { title, detail, language, sceneTimeMs }: Line): SearchEntry {
  return {
    // A line with no words has its key for a title.
    ...sceneEntry('LINE', sceneId, title, detail === title ? null : detail),
    place: `${sceneId} at ${clock(sceneTimeMs)}`,
    anchor: anchors.line(language ?? 'key', sceneTimeMs),
  };
}

export function modelEntry(name: string): SearchEntry {
  return { kind: 'MODEL', title: name, detail: null, place: null, path: paths.model(name) };
}

export function animationEntry(fileId: string, title: string, setIndex?: number): SearchEntry {
  const anchor = setIndex === undefined ? undefined : anchors.set(setIndex);
  return { kind: 'ANIMATION', title, detail: null, place: fileId, path: paths.animationFile(fileId), anchor };
}
