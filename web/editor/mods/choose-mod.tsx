import { graphql } from '../../../src/generated/editor/index.js';
import { request, mutate } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';

const COLLECTIONS = graphql(`
  query ModChoices {
    collections {
      name
      base
    }
  }
`);

export const CREATE_MOD = graphql(`
  mutation CreateMod($name: String!, $game: String!) {
    result: collectionCreate(name: $name, game: $game) {
      collection {
        name
      }
      userErrors {
        code
        message
      }
    }
  }
`);

const LAST_MOD = 'cutscenes-last-mod';

/** A mod's name as people type it, made into one that a collection can have. */
export const collectionNameOf = (typed: string): string => typed.trim().toLowerCase().replace(/\s+/g, '-');

export async function modsOf(game: string): Promise<string[]> {
  return (await request(COLLECTIONS)).collections.flatMap(({ name, base }) => (base === game ? [name] : []));
}

/** Asks which mod of a game's collection the work goes into, and makes it if it is new. */
export async function askForMod(game: string): Promise<string | undefined> {
  const mods = await modsOf(game);
  const last = mods.find((name) => name === localStorage.getItem(LAST_MOD)) ?? mods[0];
  const chosen = await ask({
    title: 'Which mod is this for?',
    action: 'Save there',
    body: (
      <>
        <p>Changes go into a mod, so that “{game}” stays as the game has it.</p>
        {mods.length > 0 && (
          <label>
            One of your mods
            <select name="mod">
              {mods.map((name) => (
                <option selected={name === last}>{name}</option>
              ))}
            </select>
          </label>
        )}
        <label>
          {mods.length > 0 ? 'Or the name of a new one' : 'The name of your new mod'}
          <input name="name" autocomplete="off" required={mods.length === 0} />
        </label>
      </>
    ),
    async answer(form) {
      const name = collectionNameOf(typedIn(form, 'name')) || typedIn(form, 'mod');
      if (!mods.includes(name)) await mutate(CREATE_MOD, { name, game });
      return name;
    },
  });
  if (chosen) localStorage.setItem(LAST_MOD, chosen);
  return chosen;
}
