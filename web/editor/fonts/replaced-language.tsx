import { graphql } from '../../../src/generated/editor/index.js';
import { request } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';

const UNLOADED = graphql(`
  query UnloadedLanguages($collection: String!) {
    unloadedLanguages(collection: $collection) {
      language
      choices
    }
  }
`);

/** Gives an export's `ship`, asking only about languages that the game never loads. Undefined if it is called off. */
export async function askWhichLanguagesAreReplaced(collection: string): Promise<string[] | undefined> {
  const { unloadedLanguages } = await request(UNLOADED, { collection });
  if (unloadedLanguages.length === 0) return [];
  return ask({
    title: 'Which of the game’s languages does it replace?',
    action: 'Go on',
    body: unloadedLanguages.map(({ language, choices }) => (
      <label>
        The game never loads {language}.gxt. Ship it in place of
        <select name={language}>
          {choices.map((choice) => (
            <option>{choice}</option>
          ))}
          <option value={language}>none: the game is patched to load it</option>
        </select>
      </label>
    )),
    answer: (form) => unloadedLanguages.map(({ language }) => `${language}=${typedIn(form, language)}`),
  });
}
