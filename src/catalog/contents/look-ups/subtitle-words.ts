import { type ResolvedText, resolveTexts } from '../../../scenes/subtitle-text.js';
import { requireCollection } from '../collections.js';
import type { Db } from '../../db/store.js';
import { subtitlesOfScenes, wordsOfScenes } from '../../db/sql/scenes.js';
import { textSourcesOf } from '../text/game-text.js';
import { keyedSubtitlesOf, type SubtitleRow } from './scene-contents.js';

type TextsByIndex = Record<number, string | null>;

/** By scene and part. */
type Texts = Map<number, TextsByIndex[]>;

/**
 * The words of the subtitles that were read together. The first call for a language reads them all, so that the
 * thousands of calls that follow need no promise: waiting on those took longer than all the rest of such a query.
 */
class Words {
  private readonly languages = new Map<string, Texts>();

  constructor(
    private readonly db: Db,
    private readonly sceneIds: number[],
  ) {}

  /** Null in an unknown font, and undefined where the language lacks the key. */
  of({ sceneId, part, index }: SubtitleRow, language: string): string | null | undefined {
    return (this.languages.get(language) ?? this.read(language)).get(sceneId)?.[part]?.[index];
  }

  private read(language: string): Texts {
    const rows = wordsOfScenes(this.db, this.sceneIds, language);
    const texts: Texts = new Map(this.sceneIds.map((sceneId) => [sceneId, []]));
    for (const { sceneId, part, byIndex } of rows)
      (texts.get(sceneId) ?? [])[part] = JSON.parse(byIndex) as TextsByIndex;
    this.languages.set(language, texts);
    return texts;
  }
}

export interface WordedSubtitle extends SubtitleRow {
  words: Pick<Words, 'of'>;
  /** Set where the index does not hold them: in a scene that a mod inherits. */
  translations?: ResolvedText[];
}

/** The subtitles of a game's scenes, in the words that a mod gives them. */
export function subtitlesSeenFrom(db: Db, sceneIds: number[], mod: string): WordedSubtitle[] {
  const collection = requireCollection(db, mod);
  const sources = textSourcesOf(db, collection);
  return [...keyedSubtitlesOf(db, sceneIds, collection).values()].flatMap((subtitles) => {
    const texts = resolveTexts(sources, subtitles);
    return subtitles.map((subtitle, position) => {
      const translations = texts[position] ?? [];
      const of: Words['of'] = (_, wanted) => translations.find(({ language }) => language === wanted)?.text;
      return { ...subtitle, translations, words: { of } };
    });
  });
}

export function wordedSubtitlesOfScenes(db: Db, sceneIds: number[]): WordedSubtitle[] {
  const shared = { words: new Words(db, sceneIds) };
  return subtitlesOfScenes(db, sceneIds).map((row) => Object.assign(row, shared));
}
