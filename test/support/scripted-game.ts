import { buildGxt } from './gxt-builder.js';
import { gta3Game, viceCityGame } from './made-up-games.js';
import { assembler, buildScript } from './script-builder.js';

/** A script that shows ONE at 1 s and TWO at `secondMs`, and clears that at 8 s. */
export function speakingScript(game, scene, secondMs = 4000) {
  const { load, table, wait, print, clear } = assembler(game);
  const lines = [wait(1000), print('ONE'), wait(secondMs), print('TWO'), wait(8000), clear()];
  return buildScript(game, {
    missions: [[...(game === 'GTA3' ? [] : [table('LAW')]), load(scene), ...lines]],
  });
}

const WORDS = { ONE: 'Sit down.', TWO: 'I would rather stand.' };

export const SPEAKING_GAMES = {
  gta3: {
    scene: 'd4_gta',
    script: (secondMs?) => speakingScript('GTA3', 'd4_gta', secondMs),
    text: (words = {}) => buildGxt('GTA3', { MAIN: { ...WORDS, ...words } }),
    rest: gta3Game,
  },
  vc: {
    scene: 'law_1a',
    script: (secondMs?) => speakingScript('VICE_CITY', 'law_1a', secondMs),
    text: (words = {}) => buildGxt('VICE_CITY', { MAIN: { HELLO: 'Hello.' }, LAW: { ...WORDS, ...words } }),
    rest: viceCityGame,
  },
};

export function speakingGame(name, secondMs?) {
  const { script, text, rest } = SPEAKING_GAMES[name];
  return { ...rest(), 'data/main.scm': script(secondMs), 'TEXT/american.gxt': text() };
}
