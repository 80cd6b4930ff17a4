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

// Nearly every query asks for these two, and plain SQL reads them several times faster than Prisma does.
function inPartOrder<Row>(table: string, columns: (keyof Row & string)[]): SceneContents<Row> {
  const row = `json_object(${columns.map((column) => `'${column}', "${column}"`).join()})`;
  const select = `SELECT ${row} AS row FROM ${table} WHERE sceneId ${AMONG} ORDER BY sceneId, part, "index"`;
  return ({ sql }, sceneIds) => sql.jsonRows<Row>(select, [JSON.stringify(sceneIds)]);
}

export const castOfScenes = inPartOrder<CastRow>('CastMember', [
  'sceneId',
  'part',
  'index',
  'subject',
  'modelName',
  'inferred',
]);
export const subtitlesOfScenes = inPartOrder<SubtitleRow>('Subtitle', [
  'sceneId',
  'part',
  'index',
  'startMs',
  'sceneTimeMs',
  'durationMs',
  'key',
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
export const recordsOfScenes: SceneContents<SceneRecord> = ({ prisma }, ids) =>
  prisma.sceneRecord.findMany(inOrder(ids));
export const cameraKeysOfScenes: SceneContents<CameraKey> = ({ prisma }, ids) =>
  prisma.cameraKey.findMany(inOrder(ids));
export const animationsOfScenes: SceneContents<CastAnimation> = ({ prisma }, ids) =>
  prisma.castAnimation.findMany(inOrder(ids));
export const textsOfScenes: SceneContents<SubtitleText> = ({ prisma }, ids) =>
  prisma.subtitleText.findMany({ ...inOrder(ids), orderBy: { language: 'asc' } });
