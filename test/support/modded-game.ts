import { sanAndreasGame } from './made-up-games.js';
import { tempFolder } from './temp.js';
import { workbench } from './workbench.js';

/** A workbench with the made-up San Andreas, and an empty mod of each name. */
export async function moddedGame(...mods) {
  const bench = await workbench();
  const game = tempFolder(sanAndreasGame());
  await bench.catalog.import(game);
  for (const name of mods) await bench.mutate(`collectionCreate(name: "${name}")`);
  const seen = async (id, fields) =>
    (await bench.query(`{ scene(id: "${id}", inherited: true) { ${fields} } }`)).scene;
  return {
    ...bench,
    game,
    /** As the game would have the scene with its mod installed. */
    seen,
    lines: async (id, language = 'american') =>
      (
        await seen(id, `subtitles { key sceneTimeMs durationMs text(language: "${language}") }`)
      ).subtitles.map((line) => Object.values(line).join(' ')),
    change: (id, edits, fields?) => bench.mutate(`sceneEdit(id: "${id}", edits: [${edits}])`, fields),
    say: (collection, key, text, more = '') =>
      bench.mutate(
        `textSet(input: { collection: "${collection}", key: "${key}", text: ${JSON.stringify(text)} ${more} })`,
        'warnings { code }',
      ),
  };
}
