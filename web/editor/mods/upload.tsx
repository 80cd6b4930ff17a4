import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { authorised } from '../api.js';
import { asUnicode } from '../ui/encoding.js';
import { useTask } from '../ui/hooks.js';
import { Problem, Remarks } from '../ui/parts.js';

interface UploadReport {
  collections: string[];
  changed: number;
  diagnostics: { severity: string; code: string; message: string; file?: string; line?: number }[];
}

type Dropped = [path: string, file: File];

const MOST_REMARKS = 30;

async function filesBelow(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile)
    return [
      [
        entry.fullPath,
        await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      ],
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Dropped[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return files;
    for (const inner of some) if (!inner.name.startsWith('.')) files.push(...(await filesBelow(inner)));
  }
}

function droppedFiles({ items, files }: DataTransfer): Promise<Dropped[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0
    ? Promise.all(entries.map(filesBelow)).then((lists) => lists.flat())
    : Promise.resolve([...files].map((file) => [file.name, file]));
}

/** The browser streams the files from the disk. `fetch` could not tell how far it has come. */
function upload(
  files: Dropped[],
  into: string | undefined,
  onProgress: (share: number) => void,
): Promise<UploadReport> {
  const form = new FormData();
  for (const [path, file] of files) form.append('file', file, encodeURIComponent(path));
  return authorised(async (headers) => {
    // Asked first with nothing, so that a missing token is known before a whole archive has been sent.
    const probe = await fetch('/uploads', { method: 'POST', headers, body: new FormData() });
    if (probe.status === 401) return { status: probe.status, body: await probe.text() };
    return new Promise((resolve, reject) => {
      const sending = new XMLHttpRequest();
      sending.open('POST', into ? `/uploads?${new URLSearchParams({ into })}` : '/uploads');
      for (const [name, value] of Object.entries(headers)) sending.setRequestHeader(name, value);
      sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      sending.onload = () => resolve({ status: sending.status, body: sending.responseText });
      sending.onerror = reject;
      sending.send(form);
    });
  });
}

/** Only the server can tell a list from a readme, so the user is asked about the files that it could not decode. */
async function withEncodingsChosen(
  files: Dropped[],
  { diagnostics }: UploadReport,
): Promise<Dropped[] | null> {
  const refused = diagnostics
    .filter(({ code }) => code === 'UNKNOWN_ENCODING' || code === 'NOT_TEXT')
    .map(({ file }) => file?.replaceAll('\\', '/'));
  const chosen: Dropped[] = [];
  for (const [path, file] of files)
    chosen.push([path, (refused.includes(path.replace(/^\//, '')) && (await asUnicode(file))) || file]);
  return chosen.some(([, file], index) => file !== files[index]?.[1]) ? chosen : null;
}

interface DropZoneProps {
  hint: string;
  /** Gives the collection for the files, or undefined for each game's own. Null calls it off. */
  into(): Promise<string | undefined | null> | string | undefined;
  onDone(): void;
}

export function DropZone({ hint, into, onDone }: DropZoneProps): VNode {
  const task = useTask();
  const [share, setShare] = useState(0);
  const [isOver, setOver] = useState(false);
  const [report, setReport] = useState<UploadReport>();
  const send = (finding: Promise<Dropped[]>): void =>
    task.run(async () => {
      const [files, collection] = [await finding, await into()];
      if (collection === null || files.length === 0) return;
      setReport(undefined);
      const first = await upload(files, collection, setShare);
      setReport(first);
      // All go again, since a list or a sheet is read together with the files beside it.
      const mended = await withEncodingsChosen(files, first);
      if (mended) {
        const second = await upload(mended, collection, setShare);
        setReport({ ...second, changed: first.changed + second.changed });
      }
      onDone();
    });
  const onChange = ({ currentTarget }: Event): void => {
    const input = currentTarget as HTMLInputElement;
    send(
      Promise.resolve([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file])),
    );
    input.value = '';
  };
  const remarks = report?.diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity)) ?? [];
  return (
    <div
      class={isOver ? 'drop-zone over stack' : 'drop-zone stack'}
      onDragOver={(event) => (event.preventDefault(), setOver(true))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        if (event.dataTransfer) send(droppedFiles(event.dataTransfer));
      }}
    >
      <p>{hint}</p>
      <p class="row">
        <label class="button">
          Choose files
          <input type="file" multiple onChange={onChange} />
        </label>
        <label class="button">
          Choose a folder
          <input
            type="file"
            ref={(input) => input?.setAttribute('webkitdirectory', '')}
            onChange={onChange}
          />
        </label>
      </p>
      {task.isBusy &&
        (share < 1 ? (
          <label>
            Sending
            <progress value={share} />
          </label>
        ) : (
          <label>
            Reading the files
            <progress />
          </label>
        ))}
      <Problem text={task.error} />
      {report && (
        <p role="status">
          {report.collections.length > 0
            ? `${report.changed} new or changed in ${report.collections.join(', ')}.`
            : 'Nothing was imported.'}
        </p>
      )}
      <Remarks remarks={remarks.slice(0, MOST_REMARKS)} />
      {remarks.length > MOST_REMARKS && (
        <p class="muted">And {remarks.length - MOST_REMARKS} more. Each scene shows its own.</p>
      )}
    </div>
  );
}
