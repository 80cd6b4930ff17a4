const SURVEY = `{
  collections { name }
  scenes(filter: { hasFiles: true }, first: 50) { nodes { id name files { name } } }
}`;

const has = (extension) => (scene) => scene.files.some(({ name }) => name.toLowerCase().endsWith(extension));

/** Values for the examples' variables that suit the open catalog. `ask` gives a query's data. */
export async function exampleVariables(ask) {
  const { collections, scenes } = await ask(SURVEY);
  const scene = scenes.nodes.find(has('.cut')) ?? scenes.nodes.find(has('.dat'));
  let mod = 'example';
  for (let number = 2; collections.some(({ name }) => name === mod); number++) mod = `example-${number}`;
  const edit =
    !scene || has('.cut')(scene)
      ? { move: { by: { x: 1, y: 0, z: 0 } } }
      : { cameraKeyUpdate: { track: 'FOV', index: 0, scalar: { value: 61.5 } } };
  return { id: scene?.id ?? 'sa/intro1a', mod, copy: `${mod}/${scene?.name ?? 'intro1a'}`, edits: [edit] };
}

/** Those that a document declares. */
export function variablesOf(query, values) {
  return Object.fromEntries(Object.entries(values).filter(([name]) => query.includes(`$${name}:`)));
}
