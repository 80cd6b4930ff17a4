import { zipSync } from 'fflate';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { base64ToUint8Array } from 'uint8array-extras';
import { count } from '../../../src/core/wording.js';
import type { LinesFormat } from '../../../src/generated/editor/graphql.js';
import { download, downloadFile, fileInputOf, mutate, request } from '../api.js';
import { choicesIn } from '../mods/conflicts.js';
import { ask } from '../ui/dialogs.js';
import { asUnicode } from '../ui/encoding.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { Card, FileButton, Problem } from '../ui/parts.js';
import { IMPORT_LINES, LINES, type Outcome, PROGRESS } from './documents.js';
import { changesIn, Findings, Preview } from './preview.js';

const FORMATS: Record<LinesFormat, string> = {
  XLSX: 'Workbook (.xlsx)',
  CSV: 'Sheet (.csv)',
  SRT: 'SubRip subtitles (.srt)',
  VTT: 'WebVTT subtitles (.vtt)',
  ASS: 'Aegisub subtitles (.ass)',
};

const OPTIONS = {
  unused: 'Also download lines that no scene shows',
  wordsOnly: 'Take only the words of an upload, and no times',
  allCells: 'Take every cell of an upload, even those that nobody changed',
};
type Options = Record<keyof typeof OPTIONS, boolean>;

const isSheet = (format: LinesFormat): boolean => format === 'XLSX' || format === 'CSV';

/** There is a subtitle file for each scene and language, so those come in a ZIP. */
async function downloadLines(collection: string, format: LinesFormat, unused: boolean): Promise<void> {
  const { lines } = await request(LINES, { collection, format, unused: unused && isSheet(format) });
  if (isSheet(format)) return lines.forEach(downloadFile);
  const zip = zipSync(
    Object.fromEntries(lines.map(({ name, base64 }) => [name, base64ToUint8Array(base64)])),
  );
  download(`${collection}-${format.toLowerCase()}.zip`, new Blob([zip.slice()]));
}

/** Shows what the files would change, and stores that once their user agrees. Undefined if they call it off. */
async function uploadLines(
  collection: string,
  chosen: File[],
  { wordsOnly, allCells }: Options,
): Promise<Outcome | undefined> {
  const files = [];
  for (const file of chosen) {
    const readable = /\.xlsx$/i.test(file.name) ? file : await asUnicode(file);
    if (!readable) return undefined;
    files.push(await fileInputOf(readable));
  }
  const upload = { collection, files, wordsOnly, allCells };
  const outcome = await mutate(IMPORT_LINES, { ...upload, skipBadRows: true, prefer: 'A', dryRun: true });
  if (outcome.changed.length + outcome.conflicts.length === 0) return outcome;
  const skipBadRows = outcome.skippedRows > 0;
  return ask({
    title: `What ${chosen.length > 1 ? count(chosen.length, 'file') : chosen[0]?.name} would change`,
    action: skipBadRows ? 'Save the good rows' : 'Save',
    body: <Preview collection={collection} outcome={outcome} />,
    answer(form) {
      const choices = choicesIn(form, outcome.conflicts);
      return mutate(IMPORT_LINES, { ...upload, skipBadRows, choices, dryRun: false });
    },
  });
}

function Progress({ collection }: { collection: string }): VNode {
  const { data, error } = useQuery(PROGRESS, { collection });
  return (
    <>
      <Problem text={error} />
      {data?.lineProgress.map(({ language, total, unchanged }) => (
        <label>
          {language}: {unchanged.toLocaleString('en')} of {count(total, 'line')} still as in the game
          <progress max={total} value={total - unchanged} />
        </label>
      ))}
    </>
  );
}

interface LinesCardProps {
  collection: string;
  isMod: boolean;
  /** It grows whenever the collection changes. */
  round: number;
  onChange(): void;
}

export function LinesCard({ collection, isMod, round, onChange }: LinesCardProps): VNode {
  const task = useTask();
  const [format, setFormat] = useState<LinesFormat>('XLSX');
  const [options, setOptions] = useState<Options>({ unused: false, wordsOnly: false, allCells: false });
  const [outcome, setOutcome] = useState<Outcome>();
  const bring = (files: File[]): void => {
    setOutcome(undefined);
    task.run(async () => {
      const done = await uploadLines(collection, files, options);
      setOutcome(done);
      if (done?.changed.length) onChange();
    });
  };
  const offered = (Object.keys(OPTIONS) as (keyof Options)[]).filter((name) =>
    name === 'unused' ? isSheet(format) : isMod,
  );
  const changes = outcome && changesIn(outcome).length;
  return (
    <Card title="Lines">
      <p>
        Translate and retime in a spreadsheet or a subtitle editor. Only what you change there comes back.
      </p>
      {isMod && <Progress key={round} collection={collection} />}
      <p class="row">
        <select
          aria-label="Format of the lines"
          value={format}
          onChange={({ currentTarget }) => setFormat(currentTarget.value as LinesFormat)}
        >
          {Object.entries(FORMATS).map(([value, title]) => (
            <option value={value}>{title}</option>
          ))}
        </select>
        <button onClick={() => task.run(() => downloadLines(collection, format, options.unused))}>
          Download the lines
        </button>
        {isMod && (
          <FileButton isMultiple accept=".xlsx,.csv,.tsv,.txt,.srt,.vtt,.ass,.ssa" onFiles={bring}>
            Upload lines
          </FileButton>
        )}
      </p>
      <details hidden={offered.length === 0}>
        <summary>Options</summary>
        {offered.map((name) => (
          <label class="check" key={name}>
            <input
              type="checkbox"
              checked={options[name]}
              onChange={({ currentTarget }) => setOptions({ ...options, [name]: currentTarget.checked })}
            />
            {OPTIONS[name]}
          </label>
        ))}
      </details>
      {task.isBusy && <progress aria-label="Working on the lines" />}
      <Problem text={task.error} />
      {outcome && <p role="status">{changes ? `${count(changes, 'change')} saved.` : 'Nothing changed.'}</p>}
      {outcome && <Findings outcome={outcome} />}
    </Card>
  );
}
