import type { DefineCommand } from './invocation.js';

type Entry = [summary: string, load: () => Promise<{ define: DefineCommand }>];

/** In the order of `--help`. A command's module is loaded only when it is named, so that each starts quickly. */
// prettier-ignore
export const COMMANDS = {
  serve: ['serve the site and the GraphQL API, after importing any paths', () => import('./commands/serve.js')],
  import: ['import files, folders, archives or a whole game folder', () => import('./commands/import.js')],
  uses: ['list the scenes that use a model', () => import('./commands/uses.js')],
  search: ['find scenes, models, animations, missions, characters and spoken lines', () => import('./commands/search.js')],
  query: ['run a GraphQL query or mutation with no server, and print the response as JSON', () => import('./commands/query.js')],
  check: ['check files for what would crash the game or be misread (needs no catalog)', () => import('./commands/check.js')],
  diff: ['compare two scenes, revisions (sa/intro1a@1) or collections', () => import('./commands/diff.js')],
  replace: ['swap one model for another in every scene, and keep the result in a mod', () => import('./commands/replace.js')],
  lines: ['write spoken lines as a sheet or subtitle files, and bring them back', () => import('./commands/lines.js')],
  camera: ["bring a camera from Blender into a scene, through glTF", () => import('./commands/camera.js')],
  actors: ["bring a cast's motion from Blender into a scene, through glTF", () => import('./commands/actors.js')],
  fit: ['tell whether a model works in each scene that casts it', () => import('./commands/fit.js')],
  sound: ['give a scene a track from a WAV, MP3 or Ogg file', () => import('./commands/sound.js')],
  notes: ['write descriptions, missions, characters and speakers as sheets, and bring them back', () => import('./commands/notes.js')],
  merge: ['merge two mods against their game', () => import('./commands/merge.js')],
  settle: ['choose between a mod and its game, where both have changed the same thing', () => import('./commands/settle.js')],
  log: ['list the changes to the catalog or a collection, newest first', () => import('./commands/log.js')],
  undo: ['take back one change, by default the latest', () => import('./commands/undo.js')],
  remove: ["take out scenes, collections or a mod's files, or drop a mod's changes to a scene", () => import('./commands/remove.js')],
  export: ['write files, a rebuilt archive, an installable mod, its source, tracks or a cutscene list', () => import('./commands/export.js')],
  build: ["make an installable mod from its source and a game's folder (needs no catalog)", () => import('./commands/build.js')],
  split: ['split an animation set of a DirectX .x file into named clips (needs no catalog)', () => import('./commands/split.js')],
  render: ['draw scenes as PNG pictures or videos, with the player', () => import('./commands/render.js')],
  site: ['write the reference site as static files', () => import('./commands/site.js')],
  wiki: ['print wiki text to paste or a subtitle file, or write every page of a wiki', () => import('./commands/wiki.js')],
  backup: ['write a compact copy of the catalog, even while the server runs', () => import('./commands/backup.js')],
  restore: ["put a backup in the catalog's place, keeping the one that it replaces", () => import('./commands/restore.js')],
} as Record<string, Entry>;
