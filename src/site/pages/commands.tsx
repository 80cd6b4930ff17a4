import { groupBy } from '../../core/group-by.js';
import { count } from '../../core/wording.js';
import { graphql } from '../../generated/site/gql.js';
import { Section } from '../components/section.js';
import { Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { anchors, paths } from '../paths.js';
import { commandEntry } from '../search/entry.js';
import { gameTitle } from '../words.js';

const COMMANDS_PAGE = graphql(`
  query CommandsPage {
    scriptCommands {
      game
      name
      opcode
      description
    }
  }
`);

export const commandsPage: PageKind = { path: paths.commands, menu: 'Commands', load };

async function load({ query }: Visit): Promise<Page> {
  const { scriptCommands } = await query(COMMANDS_PAGE);
  const games = groupBy(scriptCommands, ({ game }) => game);
  const opcodeCount = scriptCommands.filter(({ opcode }) => opcode !== null).length;
  return {
    title: 'Opcodes and natives',
    section: paths.commands,
    source: { document: COMMANDS_PAGE },
    searchEntries: scriptCommands.map(commandEntry),
    body: (
      <>
        <Slate
          kicker="Reference"
          title="Opcodes and natives"
          facts={[
            ['Opcodes', opcodeCount],
            ['Natives', scriptCommands.length - opcodeCount],
          ]}
        >
          <p class="lead">The script commands that load, play and end a cutscene.</p>
          <p class="actions">
            {games.map(([game]) => (
              <a class="button" href={`#${game}`}>
                {gameTitle(game)}
              </a>
            ))}
          </p>
        </Slate>
        <p class="notice">
          Opcodes and their names come from the{' '}
          <a href="https://github.com/sannybuilder/library">Sanny Builder Library</a>, and the GTA IV natives
          from the wiki at <a href="https://gtamodding.ru/">gtamodding.ru</a>. The descriptions are
          model-written; those of the natives rest on their names.
        </p>
        {games.map(([game, commands]) => (
          <Section id={game} title={gameTitle(game)} note={count(commands.length, 'command')}>
            <dl class="glossary">
              {commands.map(({ name, opcode, description }) => (
                <div id={anchors.command(game, name)}>
                  <dt>
                    {opcode && <span class="badge">{opcode}</span>} {name}
                  </dt>
                  <dd>{description}</dd>
                </div>
              ))}
            </dl>
          </Section>
        ))}
      </>
    ),
  };
}
