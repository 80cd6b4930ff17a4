// A game loads its text by a few fixed names, so any other language has to take the place of one of them.
import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { addOnOf } from '../../formats/gxt/add-ons.js';
import { requireGame, type Collection } from '../contents/collections.js';
import type { Part } from '../mods/part.js';

export interface UnloadedLanguage {
  language: string;
  /** The game's own. */
  choices: string[];
}

function languageOf(collection: Collection, name: string): string {
  return addOnOf(GAMES[requireGame(collection)].text.layout, name)?.language ?? name;
}

const textNamesIn = (parts: readonly Part[]): string[] =>
  parts.flatMap(({ type, name }) => (type === 'text' ? [name] : []));

/** Those among a mod's changes that its game never loads. */
export function unloadedLanguagesIn(collection: Collection, parts: readonly Part[]): UnloadedLanguage[] {
  const choices = collection.game && GAMES[collection.game].languages;
  if (!choices) return [];
  return [...new Set(textNamesIn(parts).map((name) => languageOf(collection, name)))]
    .filter((language) => !choices.includes(language))
    .map((language) => ({ language, choices: [...choices] }));
}

function wrongAnswer(message: string): InputError {
  return new InputError('INVALID_VALUE', message, { field: ['ship'] });
}

/** The name under which each text goes out, where that is not its own. `answers` are such as `portuguese=american`. */
export function shippedNamesOf(
  collection: Collection,
  parts: readonly Part[],
  answers: readonly string[] = [],
): Map<string, string> {
  const unloaded = unloadedLanguagesIn(collection, parts);
  const replaced = new Map<string, string>();
  for (const answer of answers) {
    const [, from, to = ''] = /^(.+?)(?:\.gxt)?=(.+?)(?:\.gxt)?$/.exec(answer.toLowerCase()) ?? [];
    if (!from) throw wrongAnswer(`"${answer}" is not two languages, such as portuguese=american.`);
    const choices = unloaded.find(({ language }) => language === from)?.choices;
    if (!choices) throw wrongAnswer(`"${collection.name}" has no ${from}.gxt that needs another name.`);
    if (to !== from && !choices.includes(to))
      throw wrongAnswer(`The game never loads ${to}.gxt. Choose from: ${choices.join(', ')}.`);
    replaced.set(from, to);
  }
  for (const { language, choices } of unloaded)
    if (!replaced.has(language))
      throw new InputError(
        'LANGUAGE_NOT_LOADED',
        `The game never loads ${language}.gxt. Choose which of its languages your text replaces: ${choices.join(', ')}.`,
      );

  const names = textNamesIn(parts).map((name) => {
    const language = languageOf(collection, name);
    return [name, (replaced.get(language) ?? language) + name.slice(language.length)] as const;
  });
  for (const [name, shipped] of names) {
    const [other] = names.find((pair) => pair[0] !== name && pair[1] === shipped) ?? [];
    if (other)
      throw wrongAnswer(
        `The mod changes both ${name}.gxt and ${other}.gxt, and only one can be shipped as ${shipped}.gxt. Choose another language to replace.`,
      );
  }
  return new Map(names.filter(([name, shipped]) => name !== shipped));
}
