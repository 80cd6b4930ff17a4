import { buildGxt } from '../support/gxt-builder.js';
import { classicScene } from '../support/made-up-games.js';
import { assembler, storyScript } from '../support/script-builder.js';

/** Every kind of markup that a wiki, a page or a title could take for its own. */
export const MARKUP = "Talk:[[x|y]] {{z}} <b>''a''</b> &amp; ~~~~ %41 #_/..";

const { load, table } = assembler('SAN_ANDREAS');

/** Gives a workbench a game with two missions, a line and a speaker full of markup, and a mod. */
export async function fillWithStory({ add, mutate }) {
  await add({
    ...classicScene('quay1', { models: ['csplay', 'csmara'], keys: ['HI', 'ODD'] }),
    ...classicScene('quay2', { models: ['csmara2'], keys: ['BYE'], x: 40 }),
    ...classicScene('pier', { models: ['csplay'], x: 30 }),
    'main.scm': storyScript('SAN_ANDREAS', [['T_TIDE', table('TIDE'), load('quay2'), load('quay1')]]),
    'info.zon': 'zone\nDOCK1, 0, 0, 0, 0, 35, 50, 50, 1, DOCK\nend\n',
    'american.gxt': buildGxt('SAN_ANDREAS', {
      MAIN: { T_TIDE: 'High Tide', DOCK: 'The Docks' },
      TIDE: { HI: 'Ahoy there.', BYE: 'Cast off.', ODD: "{{Nowhere}} <i>''so''</i> & co" },
    }),
    'french.gxt': buildGxt('SAN_ANDREAS', {
      MAIN: { T_TIDE: 'Grande eau', DOCK: 'Les quais' },
      TIDE: { HI: 'Salut.', BYE: 'Larguez tout.' },
    }),
  });
  await add(
    { ...classicScene('quay1', { models: ['csplay', 'cssecret'], keys: ['HI'] }) },
    { into: 'unreleased' },
  );
  for (const call of [
    'modelDescribe(collection: "sa", model: "csmara", character: "Mara Quill", description: "The harbour pilot.")',
    'modelDescribe(collection: "sa", model: "CSMARA2", character: "mara quill")',
    'modelDescribe(collection: "unreleased", model: "cssecret", character: "Secret Agent")',
    'speakerSet(collection: "sa", key: "HI", speaker: "Mara Quill")',
    'speakerSet(collection: "sa", key: "bye", speaker: "Mara Quill")',
    `speakerSet(collection: "sa", key: "ODD", speaker: ${JSON.stringify(MARKUP)})`,
    `sceneDescribe(id: "sa/pier", mission: ${JSON.stringify(MARKUP)})`,
  ])
    await mutate(call);
}
