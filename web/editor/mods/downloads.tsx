import type { VNode } from 'preact';
import { type Game, GAMES } from '../../../src/core/game.js';
import { shortened } from '../../../src/core/wording.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { request, download } from '../api.js';
import { askWhichLanguagesAreReplaced } from '../fonts/replaced-language.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { useTask } from '../ui/hooks.js';
import { Remarks, Card, Problem } from '../ui/parts.js';

const PREVIEW = graphql(`
  query ExportPreview($collection: String!, $form: String!, $name: String, $ship: [String!], $try: Boolean) {
    exportPreview(collection: $collection, form: $form, name: $name, ship: $ship, try: $try) {
      files
      url
      diagnostics {
        code
        severity
        message
        file
        line
      }
    }
  }
`);

const MOST_FILES_LISTED = 8;

/** Shows what an export holds and what may be wrong with it, before any of it is saved. */
async function offer(collection: string, form: string, typed: FormData, title: string): Promise<void> {
  const ship = form === 'mod' ? await askWhichLanguagesAreReplaced(collection) : [];
  if (!ship) return;
  const [name, isTried] = [typedIn(typed, 'name'), form === 'mod' && typedIn(typed, 'try') !== ''];
  const { files, url, diagnostics } = (await request(PREVIEW, { collection, form, name, ship, try: isTried }))
    .exportPreview;
  const body = (
    <>
      <Remarks remarks={diagnostics} />
      <ul>
        {shortened(files, MOST_FILES_LISTED).map((file) => (
          <li>
            <code>{file}</code>
          </li>
        ))}
      </ul>
      {form === 'mod' && (
        <p class="muted">
          Unpack the ZIP and follow INSTALL.txt. None of this has been tried in a running game, so keep a
          backup.
        </p>
      )}
    </>
  );
  await ask({
    title,
    action: diagnostics.length > 0 ? 'Download anyway' : 'Download',
    body,
    answer: () => download('', new URL(url ?? '')),
  });
}

export function Downloads({ collection, game }: { collection: string; game: Game | null }): VNode {
  const task = useTask();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const { value: form, innerText: title } = event.submitter as HTMLButtonElement;
    task.run(() => offer(collection, form, new FormData(event.target as HTMLFormElement), title));
  };
  return (
    <Card title="Ship it">
      <form class="stack" onSubmit={submit}>
        <label>
          Its name in the game’s folder
          <input name="name" defaultValue={collection} required autocomplete="off" />
        </label>
        {game && GAMES[game].mods?.hasTryScript && (
          <label class="check">
            <input type="checkbox" name="try" /> Add a CLEO script that plays each changed scene on a typed
            word. It has never run in a game.
          </label>
        )}
        <p class="row">
          <button class="primary" value="mod">
            Download the mod
          </button>
          <button value="source">Download its source, for git</button>
        </p>
      </form>
      {task.isBusy && <p class="muted">Preparing the download…</p>}
      <Problem text={task.error} />
    </Card>
  );
}
