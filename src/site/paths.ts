import type { SubtitleFormat } from '../render/subtitle-file.js';
import type { StageRef } from './edition.js';
import { gameFileSlugOf, slugOf } from './file-names.js';

/** The collection is a folder. Any later slash belongs to the name. */
function idPath(id: string): string {
  const slash = id.indexOf('/');
  return `${slugOf(id.slice(0, slash))}/${slugOf(id.slice(slash + 1))}`;
}

/** Where everything lies, from the root of the site. */
export const paths = {
  home: 'index.html',
  search: 'search.html',
  scenes: 'scenes.html',
  models: 'models.html',
  missions: 'missions.html',
  characters: 'characters.html',
  animations: 'animations.html',
  commands: 'commands.html',
  flags: 'flags.html',
  searchIndex: 'assets/search-index.js',
  asset: (name: string): string => `assets/${name}`,
  collection: (name: string): string => `collections/${slugOf(name)}.html`,
  scene: (id: string): string => `scenes/${idPath(id)}.html`,
  model: (name: string): string => `models/${slugOf(name)}.html`,
  /** These two take a collection, a slash and a name. */
  mission: (id: string): string => `missions/${idPath(id)}.html`,
  character: (id: string): string => `characters/${idPath(id)}.html`,
  manual: (name: string): string => `manual/${slugOf(name)}.html`,
  animationFile: (id: string): string => `animations/${idPath(id)}.html`,
  subtitles: (id: string, language: string, format: SubtitleFormat): string =>
    `subtitles/${idPath(id)}/${slugOf(language)}.${format.toLowerCase()}`,
  still: (id: string, shotNumber: number): string => `stills/${idPath(id)}/${shotNumber}.svg`,
  picture: (id: string, shotNumber: number): string => `stills/${idPath(id)}/${shotNumber}.jpg`,
  /** It takes a collection, a slash and a model's name. */
  portrait: (id: string): string => `portraits/${idPath(id)}.jpg`,
  video: (id: string): string => `videos/${idPath(id)}.webm`,
  stage: ({ subject, id }: StageRef): string => `stages/${subject}/${idPath(id)}.bin`,
  gameFile: ({ name, sha256 }: { name: string; sha256: string }): string =>
    `files/${sha256.slice(0, 16)}/${gameFileSlugOf(name)}`,
};

/** Places within a page. */
export const anchors = {
  line: (language: string, sceneTimeMs: number): string =>
    `line-${slugOf(language)}-${Math.round(sceneTimeMs)}`,
  command: (game: string, name: string): string => `${game}-${name}`,
  scene: (name: string): string => `scene-${slugOf(name)}`,
  set: (index: number): string => `set-${index}`,
};
