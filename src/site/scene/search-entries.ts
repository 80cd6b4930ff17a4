import { groupBy } from '../../core/group-by.js';
import { inSpokenOrder } from '../../render/spoken-line.js';
import { lineEntry, sceneEntry, type SearchEntry } from '../search/entry.js';
import type { Scene } from './query.js';

export function sceneSearchEntries(scene: Scene): SearchEntry[] {
  const hasNoFiles = scene.files.length === 0 || undefined;
  const alsoKnownAs = [scene.collection.name, ...scene.aliases].join(' ');
  const entries: SearchEntry[] = [
    { ...sceneEntry('SCENE', scene.id, scene.name, scene.description), alsoKnownAs, hasNoFiles },
  ];

  // An IFP's animations are found on its own page.
  const hasIfp = scene.__typename === 'ClassicScene' && scene.animationFile !== null;
  const played = scene.cast.flatMap(({ animations }) => animations.map(({ name }) => name));
  const clips = hasIfp ? [] : [...new Set(played)];
  const lines = inSpokenOrder(scene.subtitles).flatMap(({ key, sceneTimeMs, translations }) => {
    const spoken = translations.flatMap(({ language, text }) => (text ? [{ language, text }] : []));
    return spoken.length > 0
      ? spoken.map(({ language, text }) =>
          lineEntry(scene.id, { title: text, detail: key, language, sceneTimeMs }),
        )
      : [lineEntry(scene.id, { title: key, detail: null, language: null, sceneTimeMs })];
  });
  return [
    ...entries,
    ...clips.map((name) => sceneEntry('ANIMATION', scene.id, name, null)),
    ...groupBy(lines, ({ language }) => language).flatMap(([, spoken]) => spoken),
  ];
}
