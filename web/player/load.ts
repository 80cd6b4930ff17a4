import { useEffect, useState } from 'preact/hooks';
import type { Stage } from '../../src/stage/stage.js';
import { unpackStage } from '../../src/stage/transfer.js';
import type { Renderer } from '../renderer/renderer.js';
import type { record } from '../renderer/video.js';

/** One thing that a picture needs. Each arrives, fails and is tried again by itself. */
export interface Load<Value> {
  /** The last that arrived, which stays while the next is on its way. */
  value?: Value;
  problem?: string;
  retry(): void;
}

/** Loads again whenever `key` changes, and nothing while it is null. `what` starts the sentence about a failure. */
export function useLoad<Value>(
  what: string,
  key: string | null,
  load: (signal: AbortSignal) => Promise<Value>,
): Load<Value> {
  const [state, setState] = useState<Omit<Load<Value>, 'retry'>>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const wanted = new AbortController();
    const settle = (next: typeof state): void => void (wanted.signal.aborted || setState(next));
    setState(({ value }) => (key === null ? {} : { value }));
    if (key !== null)
      load(wanted.signal).then(
        (value) => settle({ value }),
        (error: Error) => settle({ problem: `${what} could not be loaded. ${error.message}` }),
      );
    return () => wanted.abort();
  }, [key, attempt]);
  return { ...state, retry: () => setAttempt(attempt + 1) };
}

function unanswered(): never {
  throw new Error('The server does not answer.');
}

/** Fetches and inflates a stage or a set. */
export async function fetchPacked(
  url: string,
  signal: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Uint8Array> {
  const response = await fetch(url, { signal }).catch(unanswered);
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  const size = Number(response.headers.get('content-length') ?? Infinity);
  let arrived = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, next) {
      onProgress?.((arrived += chunk.length) / size);
      next.enqueue(chunk);
    },
  });
  const plain = new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip')));
  return new Uint8Array(await plain.arrayBuffer());
}

/** Takes a `stageUrl` of the API, or the address of a static site's stage. With `version`, only a new one loads again. */
export function useStage(url: string | null, version = url): Load<Stage> {
  return useLoad('The scene', url && version, async (signal) =>
    unpackStage(await fetchPacked(url ?? '', signal)),
  );
}

let hasWebGl: boolean | undefined;

/** Why nothing can be drawn here, if that is so. */
export function whyNoPicture(): string | undefined {
  if (location.protocol === 'file:')
    return 'The picture needs this site to be on a web server. It cannot read files from a disk.';
  if (hasWebGl === undefined) {
    const context = document.createElement('canvas').getContext('webgl2');
    context?.getExtension('WEBGL_lose_context')?.loseContext();
    hasWebGl = context !== null;
  }
  return hasWebGl
    ? undefined
    : 'This browser has no WebGL, or has it turned off, so it cannot draw the scene.';
}

// The renderer lies beside the site's script. The editor is a module, which is not told its address, and is always served.
const ASSETS = (document.currentScript as HTMLScriptElement | null)?.src ?? `${location.origin}/assets/`;
let failures = 0;

async function loadAsset<Module>(name: string): Promise<Module> {
  // A browser never asks twice for a module that failed, so each attempt has an address of its own.
  const { href } = new URL(failures > 0 ? `${name}?attempt=${failures}` : name, ASSETS);
  try {
    return (await import(/* @vite-ignore */ href)) as Module;
  } catch {
    failures++;
    return unanswered();
  }
}

/** Fetches three.js the first time. */
export const loadRenderer = async (): Promise<typeof Renderer> =>
  (await loadAsset<{ Renderer: typeof Renderer }>('player.js')).Renderer;

export const loadRecorder = async (): Promise<typeof record> =>
  (await loadAsset<{ record: typeof record }>('player.video.js')).record;
