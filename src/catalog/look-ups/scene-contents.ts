import type {
  CameraKey,
  CastAnimation,
  Part,
  PartFlag,
  SceneRecord,
  Section,
  SubtitleText,
} from '../../generated/prisma/client.js';
import type { Db } from '../database/store.js';
import { AMONG } from './page.js';

export type { CameraKey, CastAnimation, Part, PartFlag, SceneRecord, Section, SubtitleText };

export interface CastRow {
  sceneId: number;
  part: number;
  index: number;
  subject: number;
  modelName: string;
  inferred: 0 | 1;
}

export interface SubtitleRow {
  sceneId: number;
  part: number;
  index: number;
  startMs: number;
  sceneTimeMs: number;
  durationMs: number;
  key: string;
}

/** Gives the rows of many scenes in one statement, each scene's in file order. */
export type SceneContents<Row> = (db: Db, sceneIds: number[]) => Row[] | Promise<Row[]>;

/** For the tables with dozens of rows a scene, which plain SQL reads several times faster than Prisma does. */
function plainSql<Row>(
  table: string,
  order: string,
  columns: (keyof Row & string)[],
): (db: Db, sceneIds: number[]) => Row[] {
  const select = `SELECT json_array(${columns.map((column) => `"${column}"`).join()}) AS row
    FROM ${table} WHERE sceneId ${AMONG} ORDER BY sceneId, ${order}`;
  // Naming the columns here takes half as long as having SQLite write their names into every row.
  const named = (values: unknown[]): Row => {
    const row: Record<string, unknown> = {};
    columns.forEach((column, position) => (row[column] = values[position]));
    return row as Row;
  };
  return ({ sql }, sceneIds) => sql.jsonRows<unknown[]>(select, [JSON.stringify(sceneIds)]).map(named);
}

export const castOfScenes = plainSql<CastRow>('CastMember', 'part, "index"', [
  'sceneId',
  'part',
  'index',
  'subject',
  'modelName',
  'inferred',
]);
export const animationsOfScenes = plainSql<CastAnimation>('CastAnimation', 'part, castIndex, "index"', [
  'sceneId',
  'part',
  'castIndex',
  'index',
  'section',
  'name',
  'lowerName',
  'faceName',
  'lowerFaceName',
]);
export const subtitlesOfScenes = plainSql<SubtitleRow>('Subtitle', 'part, "index"', [
  'sceneId',
  'part',
  'index',
  'startMs',
  'sceneTimeMs',
  'durationMs',
  'key',
]);
export const textsOfScenes = plainSql<SubtitleText>('SubtitleText', 'part, "index", language', [
  'sceneId',
  'part',
  'index',
  'language',
  'table',
  'raw',
  'text',
]);
export const recordsOfScenes = plainSql<SceneRecord>('SceneRecord', '"index"', [
  'sceneId',
  'index',
  'part',
  'section',
  'tag',
  'values',
]);

const inOrder = (sceneIds: number[]) => ({
  where: { sceneId: { in: sceneIds } },
  orderBy: { index: 'asc' as const },
});

export const partsOfScenes: SceneContents<Part> = ({ prisma }, ids) => prisma.part.findMany(inOrder(ids));
export const sectionsOfScenes: SceneContents<Section> = ({ prisma }, ids) =>
  prisma.section.findMany(inOrder(ids));
export const flagsOfScenes: SceneContents<PartFlag> = ({ prisma }, ids) =>
  prisma.partFlag.findMany(inOrder(ids));
export const cameraKeysOfScenes: SceneContents<CameraKey> = ({ prisma }, ids) =>
  prisma.cameraKey.findMany(inOrder(ids));
