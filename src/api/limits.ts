import {
  getNamedType,
  getNullableType,
  getOperationAST,
  GraphQLError,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  parse,
  valueFromASTUntyped,
  visit,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { LIMITS } from '../formats/limits.js';

/** Roughly the number of values that a query may ask for. */
export const COST_LIMIT = 1_000_000;
const MOST_SELECTIONS = 2000;
const MOST_TOKENS = 200_000;
// No document this short can hold too many selections.
const SHORT_DOCUMENT = 2 * MOST_SELECTIONS;

const ASSUMED_LIST_LENGTH = 10;
const SIZE_ARGUMENTS = ['first', 'count', 'samples'];
// Fields that read or compare whole files, or search the whole catalog.
const DEAR_FIELDS: Partial<Record<string, number>> = {
  search: 5000,
  diff: 100,
  wikiText: 100,
  motion: 100,
  totalCount: 10,
};
const DEAR_ROOT_FIELDS: Partial<Record<string, number>> = { diff: 100_000 };

export const PARSE_OPTIONS = { maxTokens: MOST_TOKENS };

function refusal(code: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code, http: { status: 400 } } });
}

/** Validation takes time by the square of a document's size, so the size is checked before it. */
export function refuseHugeDocument(source: string): void {
  if (source.length < SHORT_DOCUMENT) return;
  let selections = 0;
  try {
    const count = (): void => void selections++;
    visit(parse(source, PARSE_OPTIONS), { Field: count, FragmentSpread: count, InlineFragment: count });
  } catch (error) {
    // A syntax error is left for the real parse to report. Deep nesting overflows the parser's stack.
    if (error instanceof GraphQLError) return;
    throw refusal(
      'QUERY_TOO_DEEP',
      `The query is nested too deeply; the depth limit is ${LIMITS.queryDepth}.`,
    );
  }
  if (selections > MOST_SELECTIONS) {
    throw refusal(
      'QUERY_TOO_LARGE',
      `The document has ${selections} fields and fragments; the limit is ${MOST_SELECTIONS}.`,
    );
  }
}

interface Measure {
  depth: number;
  cost: number;
}

class Meter {
  private readonly fragments = new Map<string, FragmentDefinitionNode>();
  // Fragments that spread each other twice would otherwise take exponential time to measure.
  private readonly measured = new Map<string, Measure>();
  private readonly variables: Record<string, unknown> = {};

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
      this.variables[name.value] = given[name.value] ?? (defaultValue && valueFromASTUntyped(defaultValue));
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
    const field = isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[name] : undefined;
    // Introspection is bounded by a validation rule of its own, and tools nest it deeper than our limit.
    if (!field) return { depth: 1, cost: node.selectionSet ? COST_LIMIT / 20 : 1 };

    const size = this.sizeOf(node, field);
    const isList = isListType(getNullableType(field.type));
    const inner = node.selectionSet
      ? this.selections(node.selectionSet, getNamedType(field.type), isList ? undefined : size)
      : { depth: 0, cost: 0 };
    const times = isList ? (size ?? pageSize ?? ASSUMED_LIST_LENGTH) : 1;
    const own =
      (parent === this.schema.getQueryType() ? DEAR_ROOT_FIELDS[name] : undefined) ?? DEAR_FIELDS[name] ?? 1;
    return { depth: inner.depth + 1, cost: own + times * inner.cost };
  }

  private sizeOf(node: FieldNode, field: GraphQLField<unknown, unknown>): number | undefined {
    const argument = field.args.find(({ name }) => SIZE_ARGUMENTS.includes(name));
    if (!argument) return undefined;
    const written = node.arguments?.find(({ name }) => name.value === argument.name);
    const size = written && valueFromASTUntyped(written.value, this.variables);
    const wanted =
      typeof size === 'number' ? size : Math.max(Number(argument.defaultValue), written ? 50 : 0);
    // A size past the page limit is refused by its field, with a better message.
    return Math.min(Math.max(wanted, 0), LIMITS.pageSize);
  }
}

/** Refuses a valid document whose operation is too deep or asks for too much, variables and fragments included. */
export function refuseCostlyOperation(
  schema: GraphQLSchema,
  document: DocumentNode,
  operationName: string | null | undefined,
  variables: Record<string, unknown> = {},
): void {
  const operation = getOperationAST(document, operationName);
  if (!operation) return;
  const root = schema.getRootType(operation.operation) ?? undefined;
  const { depth, cost } = new Meter(schema, document, operation, variables).selections(
    operation.selectionSet,
    root,
  );
  if (depth > LIMITS.queryDepth) {
    throw refusal(
      'QUERY_TOO_DEEP',
      `The query is ${depth} levels deep; the depth limit is ${LIMITS.queryDepth}.`,
    );
  }
  if (cost > COST_LIMIT) {
    const figures = `${cost.toLocaleString('en')}; the cost limit is ${COST_LIMIT.toLocaleString('en')}`;
    throw refusal('QUERY_TOO_COSTLY', `The query's cost is ${figures}. Ask for smaller pages with "first".`);
  }
}
