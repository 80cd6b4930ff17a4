import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { editorAddress } from '../addresses.js';
import { authorised, call } from '../api.js';
import { asUnicode } from '../ui/encoding.js';
import { useTask } from '../ui/hooks.js';
import { LongList, Problem, Remarks } from '../ui/parts.js';
import { confirmUpload, type Target, type UploadReport } from './upload-preview.js';

const isError = ({ severity }: { severity?: string }): boolean => severity === 'ERROR';

type Dropped = [path: string, file: File];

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

/** A dry run, after which the server keeps the files. The browser streams them from the disk. `fetch` could not tell how far it has come. */
function upload(
  files: Dropped[],
  target: Target,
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
      sending.open('POST', `/uploads?${new URLSearchParams({ ...target, dryRun: 'true' })}`);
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
  /** Is told the first file's path. Null calls it off. */
  target: (path: string) => Promise<Target | null> | Target;
  onDone: (target: Target) => void;
}

export function DropZone({ hint, target: targetFor, onDone }: DropZoneProps): VNode {
  const task = useTask();
  const [share, setShare] = useState(0);
  const [isOver, setOver] = useState(false);
  const [report, setReport] = useState<UploadReport>();
  const send = (finding: Promise<Dropped[]>): void =>
    task.run(async () => {
      const files = await finding;
      const target = files[0] && (await targetFor(files[0][0]));
      if (!target) return;
      setReport(undefined);
      let preview = await upload(files, target, setShare);
      // All go again, since a list or a sheet is read together with the files beside it.
      const mended = await withEncodingsChosen(files, preview);
      if (mended) {
        await call('DELETE', `/uploads/${preview.upload}`);
        preview = await upload(mended, target, setShare);
      }
      const stored = await confirmUpload(preview, target);
      setReport(stored);
      if (stored) onDone(target);
    });
  const onChange = ({ currentTarget }: Event): void => {
    const input = currentTarget as HTMLInputElement;
    send(
      Promise.resolve([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file])),
    );
    input.value = '';
  };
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
          {report.changed} new or changed{report.collections.length > 0 && ' in '}
          {report.collections.map((name, index) => (
            <>
              {index > 0 && ', '}
              <a href={editorAddress('mod', name)}>{name}</a>
            </>
          ))}
          .
        </p>
      )}
      {report?.diagnostics.some(isError) && (
        <LongList
          most={3}
          items={report.diagnostics.filter(isError).map((remark) => (
            <Remarks remarks={[remark]} />
          ))}
        />
      )}
    </div>
  );
}
