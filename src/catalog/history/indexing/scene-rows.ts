import { groupBy } from '../../../core/group-by.js';
import { rowsInPart } from '../../../formats/gta4-cut/document.js';
import { flagOf } from '../../../formats/gta4-cut/flags.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { inSpokenOrder } from '../../../render/spoken-line.js';
import { castOf } from '../../../scenes/cast.js';
import { movingJawsOf } from '../../../scenes/moving-jaws.js';
import { sceneLength } from '../../../scenes/length.js';
import { playedWads } from '../../../scenes/played-wads.js';
import type { Gta4Scene, Scene } from '../../../scenes/scene.js';
import { missionTitleOf } from '../../../scenes/script.js';
import { resolveTexts, type TextSource } from '../../../scenes/subtitle-text.js';
import { subtitlesOf, textTablesOf } from '../../../scenes/subtitles.js';
import { partSpans, sectionDurationMs, sectionSpans } from '../../../scenes/timeline.js';
import { spotOf } from '../../../stage/set/setting.js';
import type { Asset } from '../../contents/assets.js';
import { cameraRows } from '../../contents/camera-rows.js';
import { idOf } from '../../contents/ids.js';
import type { SceneNote } from '../../contents/look-ups/notes.js';
import type { KeyedSubtitle } from '../../contents/look-ups/scene-contents.js';
import { JAWS_FACT } from '../../contents/look-ups/speaker-guesses.js';
import { SPOT_FACT } from '../../contents/map/stored-map.js';
import { recordRows } from '../../contents/record-rows.js';
import { aliasesOf, gameMissionOf } from '../../contents/seed.js';
import type { Surroundings } from '../../contents/surroundings.js';
import type { RowBuffer } from './row-buffer.js';
import { searchRow, type Findable } from './search-rows.js';

function addParts(rows: RowBuffer, sceneId: number, scene: Gta4Scene): void {
  const tables = textTablesOf(scene);
  rows.add(
    'Part',
    partSpans(scene).map((span, index) => ({ sceneId, index, ...span, missionTextName: tables[index] })),
  );
  scene.cut?.parts.forEach((scope, part) => {
    const spans = sectionSpans(scope);
    rows.add(
      'Section',
      scope.sections.map((section, index) => ({
        sceneId,
        part,
        index,
        startMs: spans[index]?.startMs ?? 0,
        durationMs: sectionDurationMs(section),
      })),
    );
    rows.add(
      'PartFlag',
      rowsInPart(scope, GTA4.flags).map(({ values }, index) => ({
        sceneId,
        part,
        index,
        flag: flagOf(values.name),
        spelling: values.name,
      })),
    );
  });
}

function addSpot(
  rows: RowBuffer,
  assetId: number,
  scene: Scene,
  { map, areas }: Pick<Surroundings, 'map' | 'areas'>,
): void {
  const spot = map && spotOf(scene, map, areas.get(scene.name));
  if (spot) rows.add('Fact', [{ assetId, index: 0, type: SPOT_FACT, key: '', value: JSON.stringify(spot) }]);
}

function addJaws(rows: RowBuffer, assetId: number, scene: Scene): void {
  const jaws = movingJawsOf(scene);
  if (jaws.length > 0)
    rows.add('Fact', [{ assetId, index: 1, type: JAWS_FACT, key: '', value: JSON.stringify(jaws) }]);
}

function addCast(rows: RowBuffer, sceneId: number, scene: Scene): void {
  const cast = castOf(scene);
  const models = [...new Set(cast.map((member) => member.model))];
  rows.add(
    'Model',
    models.map((name) => ({ name })),
  );
  rows.add(
    'CastMember',
    cast.map(({ part, index, subject, model, inferred, headOf }) => ({
      headOf,
      sceneId,
      part,
      index,
      subject,
      modelName: model,
      inferred,
    })),
  );
  const animations = cast.flatMap(({ part, index: castIndex, animations }) =>
    animations.map(({ name, section, faceName }, index) => ({
      sceneId,
      part,
      castIndex,
      index,
      section,
      name,
      lowerName: name.toLowerCase(),
      faceName,
      lowerFaceName: faceName?.toLowerCase(),
    })),
  );
  rows.add('CastAnimation', animations);

  // An IFP's animations are findable through the IFP.
  const clips = scene.ifp ? [] : [...new Set(animations.map(({ name }) => name))];
  rows.add('SearchEntry', [
    ...models.map((title) => searchRow(sceneId, 'MODEL', { title })),
    ...clips.map((title) => searchRow(sceneId, 'ANIMATION', { title })),
  ]);
}

/** The words of one scene's subtitles, in every language. */
export function addWordRows(
  rows: RowBuffer,
  sceneId: number,
  subtitles: readonly Omit<KeyedSubtitle, 'sceneId'>[],
  sources: TextSource[],
): void {
  const texts = resolveTexts(sources, subtitles);
  const lines: (Findable & { sceneTimeMs: number })[] = [];
  subtitles.forEach(({ part, index, sceneTimeMs, key }, position) => {
    const translations = texts[position] ?? [];
    for (const { language, table, raw, text } of translations) {
      rows.add('SubtitleText', [{ sceneId, part, index, language, table, raw, text }]);
      if (text) lines.push({ title: text, language, detail: key, sceneTimeMs });
    }
    if (!translations.some(({ text }) => text)) lines.push({ title: key, detail: key, sceneTimeMs });
  });
  // Search takes the row after a line for the words that are heard next.
  for (const [, spoken] of groupBy(inSpokenOrder(lines), ({ language }) => language))
    rows.add(
      'SearchEntry',
      spoken.map((line) => searchRow(sceneId, 'LINE', line)),
    );
}

function addSubtitles(rows: RowBuffer, sceneId: number, scene: Scene, sources: TextSource[]): void {
  const subtitles = subtitlesOf(scene);
  const tables = textTablesOf(scene);
  rows.add(
    'Subtitle',
    subtitles.map(({ part, index, startMs, sceneTimeMs, durationMs, key }) => ({
      sceneId,
      part,
      index,
      startMs,
      sceneTimeMs,
      durationMs,
      key,
      lowerKey: key.toLowerCase(),
    })),
  );
  addWordRows(
    rows,
    sceneId,
    subtitles.map((subtitle) => ({
      ...subtitle,
      table: tables[subtitle.part] ?? null,
      scriptTables: scene.script?.tables,
    })),
    sources,
  );
}

export function addSceneRows(
  rows: RowBuffer,
  asset: Asset,
  scene: Scene,
  note: SceneNote | undefined,
  { texts, context, map, areas }: Surroundings,
  ifpAssetId: number | undefined,
): void {
  const { id: sceneId, collectionName, name, revision } = asset;
  const gameMission = gameMissionOf(scene, scene.script, texts);
  const facts = {
    description: note?.description,
    ownMission: note?.mission,
    gameMission,
    missionKey: scene.script?.titleKey,
    game: scene.game,
    durationMs: sceneLength(scene)?.ms ?? null,
    hasCamera: scene.camera !== undefined || playedWads(scene, context).some(({ camera }) => camera),
    ifpAssetId,
  };
  rows.add('Scene', [{ assetId: sceneId, id: idOf(asset), collectionName, name, revision, ...facts }]);

  const alsoKnownAs = [collectionName, ...aliasesOf(scene.game, name)].join(' ');
  rows.add('SearchEntry', [
    searchRow(sceneId, 'SCENE', { title: name, detail: note?.description, alsoKnownAs }),
  ]);
  const mission = note?.mission ?? gameMission;
  // A title is found in every language, and shown in one.
  const translations = note?.mission
    ? []
    : texts.map(({ language }) => missionTitleOf(scene.script, texts, language));
  if (mission)
    rows.add('SearchEntry', [
      searchRow(sceneId, 'MISSION', { title: mission, alsoKnownAs: [...new Set(translations)].join(' ') }),
    ]);

  if (scene.format === 'gta4') addParts(rows, sceneId, scene);
  if (scene.camera) rows.add('CameraKey', cameraRows(sceneId, scene.camera.keys));
  addCast(rows, sceneId, scene);
  addSpot(rows, sceneId, scene, { map, areas });
  addJaws(rows, sceneId, scene);
  addSubtitles(rows, sceneId, scene, texts);
  rows.add('SceneRecord', recordRows(sceneId, scene));
}
