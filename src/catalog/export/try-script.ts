// The CLEO script with which a mod's scenes can be seen in the game, without their missions.
import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { outputOf, type Output } from '../../disk/output.js';
import { scenePlayerScript, wordsFor, type PlayedScene } from '../../formats/cleo/scene-player.js';
import { CLEO_TABLE } from '../../formats/fxt/read.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import { mainScript } from '../../kinds/scripts.js';
import { noAudioTrack } from '../../scenes/rules/no-audio-track.js';
import { stemOf } from '../../scenes/scene-file.js';
import { fileOf, type Scene } from '../../scenes/scene.js';
import { scriptedAreaOf } from '../../scenes/script.js';
import { offsetOf } from '../../scenes/set.js';
import { resolveTexts, type TextSource } from '../../scenes/subtitle-text.js';
import { textRequestsOf } from '../../scenes/subtitles.js';
import { spotOf } from '../../stage/set/setting.js';
import { limitsOf, requireGame, type Collection } from '../contents/collections.js';
import { scenesWithInherited } from '../contents/look-ups/scenes.js';
import { mapOf } from '../contents/map/stored-map.js';
import { trySoundPathOf } from '../contents/mod-paths.js';
import { ownModelsOf, sceneWithId } from '../contents/model-fit.js';
import { gameFilesOfScene, layersOf, overlayOf } from '../contents/overlay.js';
import { areasOf } from '../contents/scene-area.js';
import { builtInScenesOf } from '../contents/seed.js';
import { textSourcesOf } from '../contents/text/game-text.js';
import type { Db } from '../db/store.js';
import { changeListOf } from '../mods/change-list.js';
import { filesIn, type ModContents } from './contents.js';
import { fileOutput } from './format.js';
import { freePath } from './label.js';

export interface TryScript {
  outputs: Output[];
  /** By name, the mod's tracks that it plays, for scenes that have none in the game. */
  tracks: Map<string, Output>;
  scenes: PlayedScene[];
  diagnostics: Diagnostic[];
}

/** Above it, there are only interiors. */
const SKY = 900;

const warning = (code: Code, message: string, { name }: Scene): Diagnostic => ({
  severity: 'WARNING',
  code,
  message,
  file: `${name}.cut`,
});

/** With no `main.scm` to ask, the game is taken to load its own scenes. */
function isLoaded(db: Db, mod: Collection, { name, game, script }: Scene): boolean {
  if (script || overlayOf(db, layersOf(mod), mainScript.assetKind).size > 0) return script !== undefined;
  return (
    gameFilesOfScene(db, mod, name).length > 0 || builtInScenesOf(game).some((listed) => listed.name === name)
  );
}

/** Those whose words, models or sound the mod changes. */
function changedScenes(db: Db, mod: Collection, contents: ModContents): string[] {
  const listed = changeListOf(
    db,
    mod,
    contents.parts.filter(({ type }) => type === 'text' || type === 'file'),
  ).flatMap(({ scene }) => scene ?? []);
  const casting = ownModelsOf(db, mod).flatMap((model) => scenesWithInherited(db, mod, { model }));
  return [...listed, ...casting.map(({ name }) => name)];
}

/** The table that holds most of its lines. The game hangs on one that does not exist. */
function tableOf(scene: Scene, texts: readonly TextSource[]): string | null {
  const tables = resolveTexts(texts, textRequestsOf(scene))
    .flat()
    .map(({ table }) => table.toUpperCase())
    .filter((table) => table !== MAIN_TABLE && table !== CLEO_TABLE);
  const [[usual] = []] = groupBy(tables, (table) => table).sort(([, a], [, b]) => b.length - a.length);
  return usual ?? (texts.length === 0 ? scene.script?.tables[0] : null) ?? null;
}

function placeWarnings(scene: Scene, area: number | undefined): Diagnostic[] {
  const { x = 0, y = 0, z = 0 } = offsetOf(scene) ?? {};
  if (!area && z > SKY) {
    const message = `"${scene.name}" is in an interior, but the script plays it in area 0, which is outdoors, so the room may not show. Set the scene's area in the editor.`;
    return [warning('AREA_UNKNOWN', message, scene)];
  }
  const message = `The offset of "${scene.name}" is 0, 0, 0, so the script plays it at the middle of the map, below the ground.`;
  return x === 0 && y === 0 && z === 0 ? [warning('OFFSET_UNSET', message, scene)] : [];
}

/** Plays each scene that no script loads and, with `all`, every scene that the mod changes. */
export function tryScriptOf(
  db: Db,
  mod: Collection,
  contents: ModContents,
  { name, folder, all, beside }: { name: string; folder: string; all?: boolean; beside: readonly Output[] },
): TryScript {
  const { mods, title, longestSceneName = Infinity } = GAMES[requireGame(mod)];
  if (!mods?.hasTryScript) {
    if (!all) return { outputs: [], tracks: new Map(), scenes: [], diagnostics: [] };
    throw new InputError(
      'WRONG_GAME',
      `A script to try scenes with is made for San Andreas, and not for ${title}.`,
    );
  }
  const own = contents.scenes.map((scene) => scene.name);
  const changed = [...new Set([...own, ...(all ? changedScenes(db, mod, contents) : [])])]
    .sort()
    .map((scene) => sceneWithId(db, `${mod.name}/${scene}`));
  const played = changed.filter(
    (scene) =>
      fileOf(scene, 'dat') && scene.name.length <= longestSceneName && (all || !isLoaded(db, mod, scene)),
  );
  const [words, texts, areas] = [wordsFor(played.length), textSourcesOf(db, mod), areasOf(db, mod)];
  const map = mapOf(db, mod);
  const diagnostics: Diagnostic[] = [];
  const outputs: Output[] = [];
  const tracks = new Map<string, Output>();
  const held = filesIn(contents, 'track');
  const scenes = played.map((scene, index): PlayedScene => {
    const area = areas.get(scene.name) ?? (map && spotOf(scene, map)?.area);
    diagnostics.push(...placeWarnings(scene, area));
    const track = GAMES[scene.game].tracks?.has(scene.name)
      ? undefined
      : held.find(({ path }) => stemOf(path) === scene.name);
    const soundPath = track && `${folder}/${trySoundPathOf(name, track.path)}`;
    if (track && soundPath) tracks.set(track.path, fileOutput(db, soundPath, track.file, mod.name));
    return {
      word: words[index] ?? '',
      name: scene.name,
      area: area ?? 0,
      table: tableOf(scene, texts),
      soundPath,
    };
  });
  const isVoiced = (scene: Scene): boolean =>
    [...tracks.keys()].some((track) => stemOf(track) === scene.name);
  for (const scene of changed.filter((each) => own.includes(each.name) && !isVoiced(each)))
    for (const { message } of noAudioTrack.check(scene, { limits: limitsOf(mod) }))
      diagnostics.push(warning(noAudioTrack.code, message, scene));

  for (const scene of changed) {
    const area = areas.get(scene.name) ?? 0;
    if (area === (scriptedAreaOf(scene.script) ?? 0) || !isLoaded(db, mod, scene)) continue;
    const message = `"${scene.name}" now plays in area ${area}, which a .cut cannot say. Its mission must set that area with opcode 04BB, or the set will not show.`;
    diagnostics.push(warning('AREA_NOT_SET', message, scene));
  }

  const [first, ...others] = scenes;
  if (first)
    outputs.push(
      outputOf(freePath(`${folder}/cleo/${name}-try.cs`, beside), scenePlayerScript([first, ...others])),
    );
  else if (all)
    diagnostics.push({
      severity: 'WARNING',
      code: 'NOTHING_TO_TRY',
      message: 'The mod changes no scene that a script could play, so it gets none.',
    });
  return { outputs, tracks, scenes, diagnostics };
}
