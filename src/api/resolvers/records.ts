import type { RecordKind, Values } from '../../formats/records/record-kind.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';

/** A classic scene, a part outside its sections, or a section. */
export interface RecordPlace {
  sceneId: number;
  part: number;
  section: number | null;
}

type Tagged<V extends Values> = Pick<RecordKind<V>, 'tag'> & Partial<RecordKind<V>>;

/** Makes resolvers that read the records of one kind, for sources that `placeOf` can locate. */
export function recordReaders<Source>(placeOf: (source: Source) => RecordPlace): {
  all: <V extends Values>(
    kind: Tagged<V>,
  ) => (source: Source, args: unknown, context: Context) => Promise<V[]>;
  each: <V extends Values, Name extends keyof V>(
    kind: Tagged<V>,
    field: Name,
  ) => (source: Source, args: unknown, context: Context) => Promise<V[Name][]>;
  last: <V extends Values, Name extends keyof V>(
    kind: Tagged<V>,
    field: Name,
  ) => (source: Source, args: unknown, context: Context) => Promise<V[Name] | null>;
} {
  async function read<V extends Values>({ tag }: Tagged<V>, source: Source, context: Context): Promise<V[]> {
    const { sceneId, part, section } = placeOf(source);
    return (await load.records(context, sceneId))
      .filter((record) => record.tag === tag && record.part === part && record.section === section)
      .map((record) => JSON.parse(record.values) as V);
  }
  return {
    all: (kind) => (source, _, context) => read(kind, source, context),
    each: (kind, field) => async (source, _, context) =>
      (await read(kind, source, context)).map((values) => values[field]),
    last: (kind, field) => async (source, _, context) =>
      (await read(kind, source, context)).at(-1)?.[field] ?? null,
  };
}
