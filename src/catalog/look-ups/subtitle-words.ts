import type { Db } from '../database/store.js';
import { AMONG } from './page.js';
import { subtitlesOfScenes, type SubtitleRow } from './scene-contents.js';

/** By scene, part and index. */
type Texts = Map<number, (string | null)[][]>;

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
    const rows = this.db.sql.jsonRows<[number, number, number, string | null]>(
      `SELECT json_array(sceneId, part, "index", text) AS row FROM SubtitleText WHERE sceneId ${AMONG} AND language = ?`,
      [JSON.stringify(this.sceneIds), language],
    );
    const texts: Texts = new Map(this.sceneIds.map((sceneId) => [sceneId, []]));
    for (const [sceneId, part, index, text] of rows) ((texts.get(sceneId) ?? [])[part] ??= [])[index] = text;
    this.languages.set(language, texts);
    return texts;
  }
}

export interface WordedSubtitle extends SubtitleRow {
  words: Words;
}

export function wordedSubtitlesOfScenes(db: Db, sceneIds: number[]): WordedSubtitle[] {
  const shared = { words: new Words(db, sceneIds) };
  return subtitlesOfScenes(db, sceneIds).map((row) => Object.assign(row, shared));
}
