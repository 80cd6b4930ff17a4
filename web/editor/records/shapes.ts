import type { Values } from '../../../src/formats/records/record-kind.js';
import type { InputTypesQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { Refusal, messageOf } from '../api.js';
import { numberIn } from '../ui/field.js';

export const INPUT_TYPES = graphql(`
  query InputTypes {
    __schema {
      types {
        name
        enumValues {
          name
          description
        }
        inputFields {
          name
          description
          defaultValue
          type {
            kind
            name
            ofType {
              kind
              name
              ofType {
                kind
                name
                ofType {
                  kind
                  name
                }
              }
            }
          }
        }
      }
    }
  }
`);

export interface Choice {
  name: string;
  label?: string;
  description?: string | null;
}

/** What an input of the schema takes. */
export interface Shape {
  name: string;
  description: string;
  isRequired: boolean;
  scalar?: string;
  choices?: Choice[];
  fields?: Shape[];
  item?: Shape;
}

interface TypeRef {
  kind: string;
  name: string | null;
  ofType?: TypeRef | null;
}

/** The inputs of `SceneEdit`, one for each edit. */
export function editShapesOf({ __schema: { types } }: InputTypesQuery): Shape[] {
  const shapeOf = (
    about: Omit<Shape, 'isRequired'>,
    { kind, name, ofType }: TypeRef,
    isRequired = false,
  ): Shape => {
    if (ofType)
      return kind === 'NON_NULL'
        ? shapeOf(about, ofType, true)
        : { ...about, isRequired, item: shapeOf(about, ofType) };
    const { enumValues, inputFields } = types.find((type) => type.name === name) ?? {};
    const fields = inputFields?.map((field) => {
      const shape = shapeOf({ name: field.name, description: field.description ?? '' }, field.type);
      return { ...shape, isRequired: shape.isRequired && field.defaultValue === null };
    });
    return {
      ...about,
      isRequired,
      fields,
      choices: enumValues ?? undefined,
      scalar: kind === 'SCALAR' ? (name ?? '') : undefined,
    };
  };
  return shapeOf({ name: '', description: '' }, { kind: 'INPUT_OBJECT', name: 'SceneEdit' }).fields ?? [];
}

const LABELS: Partial<Record<string, string>> = {
  fov: 'Field of view',
  inControl: 'Handle before',
  outControl: 'Handle after',
  boneId: 'Bone number',
  subject: 'Cast member',
  object: 'Cast member',
  parent: 'Carrier',
  child: 'Carried',
  component: 'Part of the body',
  anchor: 'Worn on',
  ofKey: 'The one with the key',
  as: 'New name',
  anim: 'Animation file',
  index: 'Index (from 0)',

  rows: 'Row',
  missionTextName: 'Text table',
};

/** "startMs" as "Start (ms)", and "LEAK_RADIO" as "Leak radio". */
export function labelOf(name: string): string {
  const words = name
    .replace(/Ms$/, ' (ms)')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();
  return LABELS[name] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** A form's content: text as it is typed, in the shape of the input. */
export type Typed = string | boolean | undefined | Typed[] | { [field: string]: Typed };

export function typedOf(shape: Shape, value: unknown): Typed {
  const { item, fields, scalar } = shape;
  if (item) return ((value ?? []) as unknown[]).map((each) => typedOf(item, each));
  if (fields)
    return Object.fromEntries(
      fields.map((field) => [field.name, typedOf(field, (value as Values | undefined)?.[field.name])]),
    );
  return scalar === 'Boolean' ? Boolean(value) : `${(value ?? '') as string}`;
}

function isBlank(typed: Typed): boolean {
  return typeof typed === 'object'
    ? Object.values(typed).every(isBlank)
    : !typed || (typeof typed === 'string' && !typed.trim());
}

/** What a form gives the edit. A fault is thrown with the path of its field. */
export function inputOf(shape: Shape, typed: Typed, path: string[] = []): unknown {
  const { item, fields, scalar, isRequired } = shape;
  if (isBlank(typed) && !isRequired && path.length > 0) return undefined;
  if (item) return (typed as Typed[]).map((each, index) => inputOf(item, each, [...path, String(index)]));
  if (fields)
    return Object.fromEntries(
      fields.map((field) => [
        field.name,
        inputOf(field, (typed as Record<string, Typed>)[field.name], [...path, field.name]),
      ]),
    );
  if (typeof typed !== 'string') return typed;
  if (isBlank(typed))
    throw new Refusal([{ code: 'VALUE_MISSING', message: 'Fill in this field.', field: path }]);
  try {
    return scalar === 'Int' || scalar === 'Float'
      ? numberIn(typed, { isWhole: scalar === 'Int' })
      : typed.trim();
  } catch (error) {
    throw new Refusal([{ code: 'INVALID_VALUE', message: messageOf(error), field: path }]);
  }
}
