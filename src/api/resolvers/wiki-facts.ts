import { creditOf } from '../../catalog/contents/look-ups/index.js';
import type { ModelNote } from '../../catalog/contents/look-ups/notes.js';
import type { Vehicle } from '../../catalog/contents/look-ups/vehicles.js';
import { isClassic } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { placeName, type CastEntry } from '../../render/cast-roles.js';
import type { SpokenLine } from '../../render/spoken-line.js';
import type { IndexedSet } from '../../render/wiki/collection-article.js';
import type { SceneFacts } from '../../render/wiki/scene-article.js';
import type { SceneSummary } from '../../render/wiki/scene-summary.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Scene } from '../sources.js';
import { animationsOf, castIn } from './cast.js';
import { modelNoteOf, speakerGuessOf, speakerOf, vehicleOf } from './characters.js';
import { collectionNamed, languagesOf } from './collections.js';
import { missionOf, offsetOf, placeOf, zoneNameOf } from './missions.js';
import { recordReaders } from './records.js';
import { subtitlesIn } from './subtitles.js';

// Gathers the plain data that articles and subtitle files are made from.

export type Language = string | null | undefined;

const firstSectionOffset = recordReaders(({ assetId }: Scene) => ({
  sceneId: assetId,
  part: 0,
  section: 0,
})).last(GTA4.offset, 'position');

/** As an article takes it. */
export function roleOf({
  vehicle,
  ...note
}: ModelNote & { vehicle: Vehicle | null }): ModelNote & { vehicle?: string } {
  return {
    ...note,
    vehicle: vehicle?.name,
    isModelLabelled: note.isModelLabelled || vehicle?.isModelLabelled === true,
  };
}

/** With `model`, only its roles. */
export async function castEntriesOf(context: Context, scene: Scene, model?: string): Promise<CastEntry[]> {
  const members = (await castIn(context, scene)).filter(
    ({ modelName }) => (model ?? modelName) === modelName,
  );
  const entries = members.map(async (member) => {
    const [note, vehicle, animations] = await Promise.all([
      modelNoteOf(context, member),
      vehicleOf(context, member),
      animationsOf(context, member),
    ]);
    return {
      ...roleOf({ ...note, vehicle }),
      part: member.part,
      inferred: member.inferred,
      model: member.modelName,
      animations,
    };
  });
  return Promise.all(entries);
}

export async function spokenLinesOf(
  context: Context,
  scene: Scene,
  language: Language,
): Promise<SpokenLine[]> {
  const lines = (await subtitlesIn(context, scene)).map(async (subtitle) => ({
    ...subtitle,
    text: subtitle.words.of(subtitle, language?.toLowerCase() ?? 'american') ?? null,
    speaker: await speakerOf(context, subtitle),
    speakerGuess: await speakerGuessOf(context, subtitle),
  }));
  return Promise.all(lines);
}

/** For lines that have no words at all. The default language may be absent, as in a collection with no text. */
export async function requireLanguage(
  context: Context,
  collection: string,
  language: Language,
  lines: readonly SpokenLine[],
): Promise<void> {
  if (!language || language.toLowerCase() === 'american' || lines.some(({ text }) => text !== null)) return;
  const languages = await languagesOf(context, await collectionNamed(context, collection));
  if (languages.includes(language.toLowerCase())) return;
  const choices = languages.length > 0 ? `It has: ${languages.join(', ')}.` : 'Import its GXT file first.';
  throw new InputError('NOT_FOUND', `This game or mod has no text in "${language}". ${choices}`);
}

export async function placedSummaryOf(
  context: Context,
  scene: Scene,
  language: Language,
): Promise<Scene & SceneSummary & Pick<SceneFacts, 'place'>> {
  const place = await placeOf(context, scene);
  return {
    ...scene,
    place:
      place &&
      placeName({ ...place, zone: await zoneNameOf(context, scene.collectionName, place.zoneKey, language) }),
    mission: await missionOf(context, scene),
    missionText: await missionOf(context, scene, language),
    credit: creditOf(scene),
  };
}

async function sceneFactsOf(context: Context, scene: Scene, language: Language): Promise<Scene & SceneFacts> {
  const [summary, cast, lines, parts, flags, offset] = await Promise.all([
    placedSummaryOf(context, scene, language),
    castEntriesOf(context, scene),
    spokenLinesOf(context, scene, language),
    load.parts(context, scene.assetId),
    load.flags(context, scene.assetId),
    isClassic(scene.game) ? offsetOf(context, scene) : firstSectionOffset(scene, {}, context),
  ]);
  return {
    ...summary,
    cast,
    lines,
    offset,
    partCount: parts.length,
    flags: [...new Set(flags.map(({ flag, spelling }) => flag ?? spelling))],
  };
}

export async function factsOfAll(
  context: Context,
  scenes: readonly Scene[],
  language: Language,
): Promise<(Scene & SceneFacts)[]> {
  const facts = await Promise.all(scenes.map((scene) => sceneFactsOf(context, scene, language)));
  if (scenes[0])
    await requireLanguage(
      context,
      scenes[0].collectionName,
      language,
      facts.flatMap(({ lines }) => lines),
    );
  return facts;
}

export async function setsOf(context: Context, collection: string): Promise<IndexedSet[]> {
  const files = (await load.animationFilesOf(context, collection)).map(async ({ assetId, id }) =>
    (await load.sets(context, assetId)).map((set) => ({ ...set, file: id })),
  );
  return (await Promise.all(files)).flat();
}
