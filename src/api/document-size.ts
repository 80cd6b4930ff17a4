import { Kind, visit, type DefinitionNode, type DocumentNode } from 'graphql';

export interface DocumentSize {
  /** Fields, spreads, arguments, directives and variables: as written, or in its largest definition once written out. */
  parts: number;
  /** Validation compares the arguments of every two fields of one name. This many characters, at worst. */
  compared: number;
  circularFragment?: string;
}

interface Outline {
  parts: number;
  spreads: string[];
}

type Repeats = Map<string, { count: number; characters: number }>;

function outlineOf(definition: DefinitionNode, repeats: Repeats): Outline {
  const outline: Outline = { parts: 1, spreads: [] };
  const count = (): void => void outline.parts++;
  visit(definition, {
    Field({ alias, name, arguments: given = [] }) {
      count();
      if (given.length === 0) return;
      const key = (alias ?? name).value;
      const earlier = repeats.get(key) ?? { count: 0, characters: 0 };
      const characters = (given.at(-1)?.loc?.end ?? 0) - (given[0]?.loc?.start ?? 0);
      repeats.set(key, { count: earlier.count + 1, characters: earlier.characters + characters });
    },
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
  const repeats: Repeats = new Map();
  const fragments = new Map<string, Outline>();
  const outlines = definitions.map((definition) => {
    const outline = outlineOf(definition, repeats);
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
    compared: sum([...repeats.values()].map(({ count, characters }) => (count - 1) * characters)),
    circularFragment,
  };
}
