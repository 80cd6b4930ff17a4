import { Kind, visit, type DefinitionNode, type DocumentNode } from 'graphql';

export interface DocumentSize {
  /** Fields, spreads, arguments, directives and variables: as written, or in its largest definition once written out. */
  parts: number;
  circularFragment?: string;
}

interface Outline {
  parts: number;
  spreads: string[];
}

function outlineOf(definition: DefinitionNode): Outline {
  const outline: Outline = { parts: 0, spreads: [] };
  const count = (): void => void outline.parts++;
  visit(definition, {
    Field: count,
    FragmentSpread({ name }) {
      count();
      outline.spreads.push(name.value);
    },
    Argument() {
      count();
      return false;
    },
    InlineFragment: count,
    Directive: count,
    VariableDefinition: count,
  });
  return outline;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Measures a document that has not been validated, in time proportional to its length. */
export function sizeOfDocument({ definitions }: DocumentNode): DocumentSize {
  const fragments = new Map<string, Outline>();
  const outlines = definitions.map((definition) => {
    const outline = outlineOf(definition);
    if (definition.kind === Kind.FRAGMENT_DEFINITION) fragments.set(definition.name.value, outline);
    return outline;
  });

  // Null while a fragment is being measured.
  const measured = new Map<string, number | null>();
  let circularFragment: string | undefined;
  const writtenOut = ({ parts, spreads }: Outline): number => parts + sum(spreads.map(partsOfFragment));
  function partsOfFragment(name: string): number {
    const fragment = fragments.get(name);
    if (measured.get(name) === null) circularFragment ??= name;
    if (fragment && !measured.has(name)) measured.set(name, null).set(name, writtenOut(fragment));
    return measured.get(name) ?? 0;
  }

  const written = sum(outlines.map(({ parts }) => parts));
  return {
    parts: outlines.map(writtenOut).reduce((most, parts) => Math.max(most, parts), written),
    circularFragment,
  };
}
