import type { Game } from '../../core/game.js';
import { clock } from '../../render/clock.js';
import { commandDetail } from '../../render/search-words.js';
import { anchors, paths } from '../paths.js';
import { gameTitle } from '../words.js';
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
    language,
  };
}

/** A mission is found once for each of its scenes, and leads to that scene's place on its page. */
export function missionEntry(
  { id, name, revision }: { id: string; name: string; revision: number },
  title: string,
): SearchEntry {
  const path = paths.mission(`${id.slice(0, id.indexOf('/'))}/${title}`);
  return {
    kind: 'MISSION',
    title,
    detail: null,
    place: id,
    path,
    anchor: anchors.scene(name),
    hasNoFiles: revision === 0 || undefined,
  };
}

export function characterEntry(collection: string, name: string, description: string | null): SearchEntry {
  return {
    kind: 'CHARACTER',
    title: name,
    detail: description,
    place: collection,
    path: paths.character(`${collection}/${name}`),
  };
}

export function modelEntry(name: string): SearchEntry {
  return { kind: 'MODEL', title: name, detail: null, place: null, path: paths.model(name) };
}

export function animationEntry(fileId: string, title: string, setIndex?: number): SearchEntry {
  const anchor = setIndex === undefined ? undefined : anchors.set(setIndex);
  return { kind: 'ANIMATION', title, detail: null, place: fileId, path: paths.animationFile(fileId), anchor };
}

export function commandEntry(
  command: Parameters<typeof commandDetail>[0] & { game: Game; name: string },
): SearchEntry {
  const { game, name } = command;
  return {
    kind: 'COMMAND',
    title: name,
    detail: commandDetail(command),
    place: gameTitle(game),
    path: paths.commands,
    anchor: anchors.command(game, name),
  };
}

export function flagEntry(flag: string, spelling: string): SearchEntry {
  return { kind: 'FLAG', title: spelling, detail: null, place: null, path: paths.flags, anchor: flag };
}
