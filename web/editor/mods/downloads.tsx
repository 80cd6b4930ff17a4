import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { shortened, count } from '../../../src/core/wording.js';
import type { ImportLinesMutation } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { request, download, mutate, fileInputOf } from '../api.js';
import { askWhichLanguagesAreReplaced } from '../fonts/replaced-language.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { asUnicode } from '../ui/encoding.js';
import { useTask } from '../ui/hooks.js';
import { Remarks, Card, FileButton, Problem } from '../ui/parts.js';

const PREVIEW = graphql(`
  query ExportPreview($collection: String!, $form: String!, $name: String, $ship: [String!]) {
    exportPreview(collection: $collection, form: $form, name: $name, ship: $ship) {
      files
      url
      diagnostics {
        severity
        message
        file
        line
      }
    }
  }
`);
const LINES = graphql(`
  query Lines($ids: [ID!]!, $unused: Boolean) {
    lines(ids: $ids, unused: $unused) {
      name
      text
    }
  }
`);
const IMPORT_LINES = graphql(`
  mutation ImportLines($collection: String!, $files: [FileInput!]!) {
    result: linesImport(collection: $collection, files: $files) {
      changed {
        id
        changes
      }
      warnings {
        severity
        message
        file
        line
      }
      userErrors {
        code
        message
      }
    }
  }
`);

const MOST_FILES_LISTED = 8;

/** Shows what an export holds and what may be wrong with it, before any of it is saved. */
async function offer(collection: string, form: string, name: string, title: string): Promise<void> {
  const ship = form === 'mod' ? await askWhichLanguagesAreReplaced(collection) : [];
  if (!ship) return;
  const { files, url, diagnostics } = (await request(PREVIEW, { collection, form, name, ship }))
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

export function Downloads({ collection }: { collection: string }): VNode {
  const task = useTask();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const { value: form, innerText: title } = event.submitter as HTMLButtonElement;
    task.run(() =>
      offer(collection, form, typedIn(new FormData(event.target as HTMLFormElement), 'name'), title),
    );
  };
  return (
    <Card title="Ship it">
      <form class="stack" onSubmit={submit}>
        <label>
          Its name in the game’s folder
          <input name="name" defaultValue={collection} required autocomplete="off" />
        </label>
        <p class="row">
          <button class="primary" value="mod">
            Download the mod
          </button>
          <button value="source">Download its source, for git</button>
        </p>
      </form>
      <Problem text={task.error} />
    </Card>
  );
}

interface LinesProps {
  collection: string;
  isMod: boolean;
  onChange(): void;
}

export function Lines({ collection, isMod, onChange }: LinesProps): VNode {
  const task = useTask();
  const [result, setResult] = useState<ImportLinesMutation['result']>();
  const save = (unused: boolean): void =>
    task.run(async () => {
      for (const { name, text } of (await request(LINES, { ids: [collection], unused })).lines)
        download(name, text);
    });
  const bring = (files: File[]): void => {
    setResult(undefined);
    task.run(async () => {
      const inputs = [];
      for (const file of files) {
        const readable = await asUnicode(file);
        if (!readable) return;
        inputs.push(await fileInputOf(readable));
      }
      setResult(await mutate(IMPORT_LINES, { collection, files: inputs }));
      onChange();
    });
  };
  const changes = result?.changed.reduce((sum, own) => sum + own.changes.length, 0) ?? 0;
  return (
    <Card title="Lines">
      <p>Translate and retime in a spreadsheet, save it as “CSV UTF-8”, and bring it back.</p>
      <p class="row">
        <button onClick={() => save(false)}>Download the sheet</button>
        <button onClick={() => save(true)}>With unused lines</button>
        {isMod && (
          <FileButton isMultiple accept=".csv,.tsv,.txt,.srt" onFiles={bring}>
            Upload a sheet or .srt
          </FileButton>
        )}
      </p>
      <Problem text={task.error && `${task.error}\nNothing was changed.`} />
      {result && (
        <p role="status">{changes === 0 ? 'Nothing changed.' : `${count(changes, 'change')} saved.`}</p>
      )}
      <Remarks remarks={result?.warnings ?? []} />
    </Card>
  );
}
