import { lineEntry, sceneEntry, type SearchEntry } from '../search/entry.js';
import type { Scene } from './query.js';

export function sceneSearchEntries(scene: Scene): SearchEntry[] {
  const detail = [scene.description ?? [], scene.aliases.map((alias) => `Also spelled ${alias}.`)].flat();
  const entries = [sceneEntry('SCENE', scene.id, scene.name, detail.join(' ') || null)];
  if (scene.mission) entries.push(sceneEntry('MISSION', scene.id, scene.mission, null));
  // An IFP's animations are found on its own page.
  const hasIfp = scene.__typename === 'ClassicScene' && scene.animationFile !== null;
  const played = scene.cast.flatMap(({ animations }) => animations.map(({ name }) => name));
  const clips = hasIfp ? [] : [...new Set(played)];
  const lines = scene.subtitles.flatMap(({ key, sceneTimeMs, translations }) => {
    const spoken = translations.flatMap(({ language, text }) => (text ? [{ language, text }] : []));
    return spoken.length > 0
      ? spoken.map(({ language, text }) =>
          lineEntry(scene.id, { title: text, detail: key, language, sceneTimeMs }),
        )
      : [lineEntry(scene.id, { title: key, detail: null, language: null, sceneTimeMs })];
  });
  return [...entries, ...clips.map((name) => sceneEntry('ANIMATION', scene.id, name, null)), ...lines];
}
