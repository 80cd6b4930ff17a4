import { createContext, type VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { stretchInName, USUAL_HEIGHT } from '../../src/render/film.js';
import type { Clock } from './clock.js';
import { Film, type FilmedScreen } from './film.js';
import { IconButton } from './icon.js';
import { loadRecorder } from './load.js';

/** A screen that is shown. It is empty until all that it draws has arrived. */
export interface ScreenRef {
  current?: FilmedScreen & { name: string };
}

/** A screen offers itself to its player for saving. That gives the way to withdraw it. */
export const OfferScreen = createContext<((screen: ScreenRef) => () => void) | null>(null);

const HEIGHTS = [360, USUAL_HEIGHT, 1080];

function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser has the file by then, and may let go of it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A message channel lets the page draw and take clicks, and unlike a timer is not slowed in a hidden tab. */
function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Also for the next file. */
interface Look {
  height: number;
  hasSubtitles: boolean;
}

interface SaveProps {
  clock: Clock;
  screens: ScreenRef[];
  sound?: string;
}

function SaveDialog({
  clock,
  screens,
  sound,
  look,
  onLook,
  onClose,
}: SaveProps & { look: Look; onLook(look: Look): void; onClose(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [wanted] = useState(() => new AbortController());
  const [progress, setProgress] = useState<number>();
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => {
    clock.pause();
    dialog.current?.showModal();
    return () => {
      wanted.abort();
      // The screens go back to their own moment and size.
      clock.seek(clock.timeMs);
    };
  }, []);

  async function save(form: FormData, isVideo: boolean): Promise<void> {
    const ready = screens.flatMap(({ current }) => current ?? []);
    if (ready.length < screens.length) throw new Error('The picture has not finished loading.');
    const filmed = ready.map((screen) => (look.hasSubtitles ? screen : { ...screen, lines: [] }));
    const film = new Film(filmed, look.height);
    const name = ready.map((screen) => (screen.title || screen.name).replace('/', '.')).join('-beside-');
    const { timeMs } = clock;
    if (!isVideo)
      return download(`${name}-at-${timeMs / 1000}.png`, await film.picture({ type: 'image/png', timeMs }));

    const [fromMs = 0, toMs = 0] = ['from', 'to'].map((end) => Math.round(1000 * Number(form.get(end))));
    if (toMs <= fromMs) throw new Error('The video must end after it starts.');
    setProgress(0);
    const record = await loadRecorder();
    // The browser keeps a large blob on disk.
    let file = new Blob();
    await record(
      { type: 'video/webm', fromMs, toMs, sound },
      {
        film,
        write: (at, bytes) => (file = new Blob([file.slice(0, at), bytes, file.slice(at + bytes.length)])),
        onProgress: (share) => (setProgress(share), breathe()),
        signal: wanted.signal,
      },
    );
    download(`${name}${stretchInName({ fromMs, toMs }, clock.durationMs)}.webm`, file);
  }
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    setProblem(undefined);
    save(new FormData(event.target as HTMLFormElement), event.submitter?.dataset.video !== undefined).then(
      () => dialog.current?.close(),
      (error: Error) => (setProblem(error.message), setProgress(undefined)),
    );
  };
  const seconds = {
    type: 'number',
    min: 0,
    max: clock.durationMs / 1000,
    step: 'any',
    required: true,
  } as const;
  return (
    <dialog class="save" ref={dialog} aria-label="Save a picture or a video" onClose={onClose}>
      <form onSubmit={onSubmit}>
        <fieldset disabled={progress !== undefined}>
          <p>
            <label>
              Size
              <select
                value={look.height}
                onChange={({ currentTarget }) => onLook({ ...look, height: Number(currentTarget.value) })}
              >
                {HEIGHTS.map((height) => (
                  <option value={height}>{height}p</option>
                ))}
              </select>
            </label>
            <label>
              <input
                type="checkbox"
                checked={look.hasSubtitles}
                onChange={({ currentTarget }) => onLook({ ...look, hasSubtitles: currentTarget.checked })}
              />{' '}
              With subtitles
            </label>
          </p>
          <p>
            <label>
              From second <input name="from" defaultValue="0" {...seconds} />
            </label>
            <label>
              to second <input name="to" defaultValue={String(seconds.max)} {...seconds} />
            </label>
          </p>
          <p>
            <button data-video>{sound ? 'Save video' : 'Save silent video'}</button>
            <button formNoValidate>Save this picture</button>
          </p>
        </fieldset>
        <p>
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          {progress !== undefined && <progress aria-label="Drawing the video" value={progress} />}
          <span role="alert">{problem}</span>
        </p>
      </form>
    </dialog>
  );
}

/** Saves what the screens show: this moment as a PNG, or a stretch as a WebM video. */
export function SaveButton(props: SaveProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const [look, setLook] = useState<Look>({ height: USUAL_HEIGHT, hasSubtitles: true });
  return (
    <>
      <IconButton sign="Save a picture or a video" onClick={() => setOpen(true)} />
      {isOpen && <SaveDialog {...props} look={look} onLook={setLook} onClose={() => setOpen(false)} />}
    </>
  );
}
