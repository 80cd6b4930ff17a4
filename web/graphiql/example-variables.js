const SURVEY = `{
  collections { name scenes(first: 1) { nodes { id revision } } }
  scenes(filter: { hasFiles: true }, first: 50) { nodes { id name files { name } } }
}`;

const has = (extension) => (scene) => scene.files.some(({ name }) => name.toLowerCase().endsWith(extension));

/** Values for the examples' variables that suit the open catalog. `ask` gives a query's data. */
export async function exampleVariables(ask) {
  const { collections, scenes } = await ask(SURVEY);
  const scene = scenes.nodes.find(has('.cut')) ?? scenes.nodes.find(has('.dat'));
  const name = scene?.name ?? 'intro1a';
  // Copy needs a mod that is new. Edit and Revert go on with the last copy that it made, also before a reload.
  let [mod, made] = ['example', undefined];
  for (let number = 2, taken; (taken = collections.find((own) => own.name === mod)); number++) {
    made = taken.scenes.nodes.find(({ id }) => id === `${mod}/${name}`) ?? made;
    mod = `example-${number}`;
  }
  const edit =
    !scene || has('.cut')(scene)
      ? { move: { by: { x: 1, y: 0, z: 0 } } }
      : { cameraKeyUpdate: { track: 'FOV', index: 0, scalar: { value: 61.5 } } };
  const { id: copy, revision } = made ?? { id: `${mod}/${name}`, revision: 1 };
  return { id: scene?.id ?? 'sa/intro1a', mod, copy, revision, edits: [edit] };
}

/** Those that a document declares. */
export function variablesOf(query, values) {
  return Object.fromEntries(Object.entries(values).filter(([name]) => query.includes(`$${name}:`)));
}
