import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isIntrospectionType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
  valueFromASTUntyped,
} from 'graphql';
import { LIMITS } from '../core/limits.js';
import { pageSize as checkedPageSize } from './page.js';

const DEFAULT_PAGE_SIZE = checkedPageSize(null);
const ASSUMED_INTROSPECTION_LENGTH = 2;
const ASSUMED_LIST_LENGTH = 10;
const SIZE_ARGUMENTS = ['first', 'count', 'samples'];
// Fields that read or compare whole files, or search the whole catalog.
const DEAR_FIELDS: Partial<Record<string, number>> = {
  search: 5000,
  searchGroups: 5000,
  diff: 100,
  wikiText: 100,
  wordChanges: 100,
  modUrl: 2000,
  motion: 100,
  suggestion: 100,
  glb: 100_000,
  totalCount: 10,
  sound: 200,
  soundProblem: 200,
  viewAt: 2000,
  posesAt: 5000,
  storyboard: 2000,
  svg: 100,
  placements: 2000,
  setScenes: 2000,
};
// The same, where the name alone would catch fields that are cheap.
const DEAR_FIELDS_OF_TYPES: Partial<Record<string, number>> = {
  'Scene.shots': 500,
  'Gta4Scene.shots': 500,
  'Model.files': 2000,
  'ModelFit.stage': 100_000,
  'Change.changed': 100,
  'Change.inWords': 100,
  'Collection.changeList': 20_000,
  'Collection.gameConflicts': 20_000,
};
const DEAR_ROOT_FIELDS: Partial<Record<string, number>> = {
  diff: 100_000,
  lines: 100_000,
  lineProgress: 100_000,
  fontPreviews: 100_000,
  unloadedLanguages: 100_000,
  fontGlyphs: 100_000,
  exportPreview: 100_000,
  modelFit: 100_000,
};

export interface Measure {
  depth: number;
  cost: number;
}

function fieldOf(
  parent: GraphQLNamedType | undefined,
  name: string,
): GraphQLField<unknown, unknown> | undefined {
  const own = isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[name] : undefined;
  return own ?? [SchemaMetaFieldDef, TypeMetaFieldDef].find((meta) => meta.name === name);
}

class Meter {
  private readonly fragments = new Map<string, FragmentDefinitionNode>();
  // Fragments that spread each other twice would otherwise take exponential time to measure.
  private readonly measured = new Map<string, Measure>();
  private readonly variables = Object.create(null) as Record<string, unknown>;

  constructor(
    private readonly schema: GraphQLSchema,
    document: DocumentNode,
    operation: OperationDefinitionNode,
    given: Record<string, unknown>,
  ) {
    for (const definition of document.definitions) {
      if (definition.kind === Kind.FRAGMENT_DEFINITION) this.fragments.set(definition.name.value, definition);
    }
    for (const {
      variable: { name },
      defaultValue,
    } of operation.variableDefinitions ?? []) {
      // A null that is given overrides the default too.
      const value = Object.hasOwn(given, name.value) ? given[name.value] : undefined;
      this.variables[name.value] =
        value === undefined ? defaultValue && valueFromASTUntyped(defaultValue) : value;
    }
  }

  /** `pageSize` is that of the connection whose selections these are. */
  selections(
    { selections }: SelectionSetNode,
    type: GraphQLNamedType | undefined,
    pageSize?: number,
  ): Measure {
    const measures = selections.map((selection) => {
      if (selection.kind === Kind.FIELD) return this.field(selection, type, pageSize);
      if (selection.kind === Kind.FRAGMENT_SPREAD) return this.spread(selection.name.value, pageSize);
      const narrowed = selection.typeCondition
        ? this.schema.getType(selection.typeCondition.name.value)
        : type;
      return this.selections(selection.selectionSet, narrowed, pageSize);
    });
    return {
      depth: Math.max(...measures.map(({ depth }) => depth)),
      cost: measures.reduce((sum, { cost }) => sum + cost, 0),
    };
  }

  private spread(name: string, pageSize?: number): Measure {
    const fragment = this.fragments.get(name) as FragmentDefinitionNode;
    const key = `${name} ${pageSize}`;
    const measure =
      this.measured.get(key) ??
      this.selections(
        fragment.selectionSet,
        this.schema.getType(fragment.typeCondition.name.value),
        pageSize,
      );
    this.measured.set(key, measure);
    return measure;
  }

  private field(node: FieldNode, parent: GraphQLNamedType | undefined, pageSize?: number): Measure {
    const name = node.name.value;
    const field = fieldOf(parent, name);
    if (!parent || !field) return { depth: 1, cost: 1 };

    const size = this.sizeOf(node, field);
    const isList = isListType(getNullableType(field.type));
    const inner = node.selectionSet
      ? this.selections(node.selectionSet, getNamedType(field.type), isList ? undefined : size)
      : { depth: 0, cost: 0 };
    const times = isList ? (size ?? pageSize ?? this.assumedLength(parent, name)) : 1;
    const own =
      (parent === this.schema.getQueryType() ? DEAR_ROOT_FIELDS[name] : undefined) ??
      DEAR_FIELDS_OF_TYPES[`${parent.name}.${name}`] ??
      DEAR_FIELDS[name] ??
      1;
    // Tools nest introspection deeper than our limit, so only its cost counts.
    return { depth: name.startsWith('__') ? 1 : inner.depth + 1, cost: own + times * inner.cost };
  }

  private assumedLength(parent: GraphQLNamedType, name: string): number {
    if (!isIntrospectionType(parent) || name === 'fields') return ASSUMED_LIST_LENGTH;
    return name === 'types' ? Object.keys(this.schema.getTypeMap()).length : ASSUMED_INTROSPECTION_LENGTH;
  }

  private sizeOf(node: FieldNode, field: GraphQLField<unknown, unknown>): number | undefined {
    const argument = field.args.find(({ name }) => SIZE_ARGUMENTS.includes(name));
    if (!argument) return undefined;
    const written = node.arguments?.find(({ name }) => name.value === argument.name);
    const size = written && valueFromASTUntyped(written.value, this.variables);
    const wanted =
      typeof size === 'number' ? size : size === null ? DEFAULT_PAGE_SIZE : Number(argument.defaultValue);
    // A size past the page limit is refused by its field, with a better message.
    return Math.min(Math.max(wanted, 0), LIMITS.pageSize);
  }
}

/** The depth of a valid operation, and roughly how many values it asks for. */
export function measureOperation(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): Measure {
  const root = schema.getRootType(operation.operation) ?? undefined;
  return new Meter(schema, document, operation, variables).selections(operation.selectionSet, root);
}
