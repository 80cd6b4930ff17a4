import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { playableTrackOf } from '../catalog/actions/sound.js';
import { loadModelStage, loadScenery, loadStage, sha256Of } from '../catalog/contents/look-ups/index.js';
import type { Store } from '../catalog/db/store.js';
import { InputError } from '../core/input-error.js';
import { explainFileError } from '../disk/file-errors.js';
import { DRAWN_LIST, OwnFiles } from '../disk/own-files.js';
import { Staging } from '../disk/staging.js';
import { refuseObstacle, type WriteOptions } from '../disk/write-outputs.js';
import { asBuffer } from '../kinds/codecs.js';
import type { Order, OrderedScreen } from '../render/film.js';
import { focusAt } from '../stage/focus.js';
import type { Scenery } from '../stage/set/scenery.js';
import type { Stage } from '../stage/stage.js';
import { packScenery, packStage } from '../stage/transfer.js';
import { NO_CAMERA } from '../stage/view.js';
import { type Environment, launchBrowser } from './browser.js';

/** Vite's output. src/studio and dist/studio are equally deep, so this holds from both. */
const SCRIPT = new URL('../../dist/web/studio/studio.js', import.meta.url);
/** Nothing listens here: the page's requests are answered in this process. Encoders want a local address. */
const ORIGIN = 'http://localhost';

export interface StudioOptions extends WriteOptions {
  out: string;
  /** Where to look for a browser. By default, that of the process. */
  env?: Environment;
  signal?: AbortSignal;
}

/** A stage with its set's gaps too, and what an order calls it and its set. */
export interface Subject {
  stage: Stage;
  screen: OrderedScreen;
  /** The same, for a picture. */
  screenAt: (timeMs: number) => OrderedScreen;
}

type OnProgress = (share: number) => void;

interface Job {
  descriptor: number;
  onProgress?: OnProgress;
  fault?: Error;
}

/** Draws pictures and videos into a folder, with the player. The browser starts only once there is something new to draw. */
export class Studio {
  /** How many files it has drawn, and how many it found up to date. */
  readonly counts = { drawn: 0, kept: 0 };
  private readonly script = readFileSync(SCRIPT);
  private readonly version = sha256Of(this.script);
  private readonly drawn: OwnFiles;
  /** By address. Bytes are made again when they are asked for, so that a whole game's are never held. */
  private readonly sources = new Map<string, () => Promise<Uint8Array | undefined>>();
  /** Addresses whose subject was edited between its order and its drawing. */
  private readonly outdated = new Set<string>();
  private queue: Promise<void> = Promise.resolve();
  private failure: { error: unknown } | undefined;
  private browser: Browser | undefined;
  private page: Page | undefined;
  private job: Job | undefined;

  private constructor(
    private readonly store: Store,
    private readonly options: StudioOptions,
  ) {
    this.drawn = new OwnFiles(options.out, DRAWN_LIST);
  }

  static async use<T>(
    store: Store,
    options: StudioOptions,
    work: (studio: Studio) => Promise<T>,
  ): Promise<T> {
    const studio = new Studio(store, options);
    const stop = (): void => void studio.browser?.close();
    options.signal?.addEventListener('abort', stop);
    try {
      return await work(studio);
    } finally {
      options.signal?.removeEventListener('abort', stop);
      studio.failure ??= { error: new Error('The studio has closed.') };
      await Promise.all([studio.browser?.close(), studio.queue]);
      // It may have been starting.
      await studio.browser?.close();
      studio.drawn.tidy();
    }
  }

  async scene(id: string): Promise<Subject> {
    const { store } = this;
    const load = (): Promise<Stage> => store.read((db) => loadStage(db, id, { captions: true }));
    // The words travel in the order, so that a change to them leaves alone what does not show them.
    const packed = (stage: Stage): Uint8Array => packStage({ ...stage, captions: undefined });
    const loadSet = (): Promise<Scenery | undefined> => store.read((db) => loadScenery(db, id));
    const stage = await load();
    const set = stage.setting && (await loadSet());
    const screen = {
      stage: this.offer(packed(stage), () => load().then(packed)),
      set: set && this.offer(packScenery(set), () => loadSet().then((own) => own && packScenery(own))),
    };
    const cast = sha256Of(packed({ ...stage, camera: NO_CAMERA }));
    const screenAt = (timeMs: number): OrderedScreen => ({
      ...screen,
      moment: JSON.stringify([cast, stage.camera.viewAt(timeMs), focusAt(stage, timeMs)]),
    });
    return { stage: { ...stage, gaps: [...stage.gaps, ...(set?.gaps ?? [])] }, screen, screenAt };
  }

  /** `id` is a collection and the model's name. */
  async model(id: string): Promise<OrderedScreen> {
    const load = (): Promise<Stage> => this.store.read((db) => loadModelStage(db, id));
    return { stage: this.offer(packStage(await load()), () => load().then(packStage)) };
  }

  /** The address of a scene's track, or why it has none. */
  async sound(id: string): Promise<{ sound?: string; silence?: string }> {
    const load = async (): Promise<Uint8Array> =>
      (await this.store.read((db) => playableTrackOf(db, id))).bytes;
    try {
      return { sound: this.offer(await load(), load) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { silence: error.message };
    }
  }

  /** As `draw`, but after those before it, and while the caller goes on. `finish` waits for them all. */
  enqueue(path: string, order: Order, onProgress: OnProgress): void {
    this.queue = this.queue
      .then(() => (this.failure ? undefined : this.draw(path, order, onProgress).then(() => onProgress(1))))
      .catch((error: unknown) => void (this.failure ??= { error }));
  }

  /** Lets the browser's requests be answered. Throws if a drawing has failed. */
  async attend(): Promise<void> {
    await setImmediate();
    this.options.signal?.throwIfAborted();
    if (this.failure) throw this.failure.error;
  }

  async finish(): Promise<void> {
    await this.queue;
    await this.attend();
  }

  /** It replaces only a file that it drew itself, and that is still as it was drawn, unless it is forced. */
  async draw(path: string, order: Order, onProgress?: OnProgress): Promise<void> {
    const { out, signal, force, guard } = this.options;
    signal?.throwIfAborted();
    const screens = order.screens.map((screen) => ({ ...screen, stage: screen.moment ? '' : screen.stage }));
    const wanted = sha256Of(Buffer.from(JSON.stringify([this.version, { ...order, screens }])));
    const [file, had] = [join(out, path), await this.drawn.requestOf(path)];
    if (had === wanted) return void this.counts.kept++;
    refuseObstacle(file, { guard, force: force || had !== undefined });
    const page = (this.page ??= await this.openPage());
    await this.attend();
    const staging = new Staging();
    try {
      const job: Job = (this.job = { descriptor: openSync(staging.add(file), 'wx'), onProgress });
      await page
        .evaluate(`draw(${JSON.stringify(order)})`)
        .catch((error: Error) => {
          signal?.throwIfAborted();
          const cause = error.message.replace(/^\S+: (\w*Error: )?/, '').split('\n')[0];
          throw (
            job.fault ?? new InputError('DRAWING_FAILED', `The browser could not draw it. ${cause}`, { file })
          );
        })
        .finally(() => closeSync(job.descriptor));
      staging.commit();
    } catch (error) {
      throw explainFileError(error, file) ?? error;
    } finally {
      staging.cleanUp();
    }
    const addresses = [
      ...order.screens.flatMap(({ stage, set }) => [stage, set]),
      'sound' in order && order.sound,
    ];
    await this.drawn.add(path, addresses.some((own) => own && this.outdated.has(own)) ? 'outdated' : wanted);
    this.counts.drawn++;
  }

  /** Removes what it drew earlier and is no longer wanted, unless the user has changed it since. */
  discard(isStale: (path: string) => boolean): Promise<void> {
    return this.drawn.remove(this.drawn.paths().filter(isStale));
  }

  private offer(bytes: Uint8Array, again: () => Promise<Uint8Array | undefined>): string {
    const address = `/${sha256Of(bytes)}`;
    this.sources.set(address, async () => {
      const now = await again();
      if (now && `/${sha256Of(now)}` !== address) this.outdated.add(address);
      return now;
    });
    return address;
  }

  /** What goes wrong on this side would reach `draw` only as the browser's retelling. */
  private async onBehalf<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (this.job) this.job.fault = error as Error;
      throw error;
    }
  }

  private async openPage(): Promise<Page> {
    this.browser = await launchBrowser(this.options.env ?? process.env);
    const page = await this.browser.newPage();
    await page.route('**', async (route) => {
      const source = this.sources.get(new URL(route.request().url()).pathname);
      if (!source) return route.fulfill({ contentType: 'text/html', body: '<!doctype html>' });
      const bytes = await this.onBehalf(source).catch(() => undefined);
      return bytes ? route.fulfill({ body: asBuffer(bytes) }) : route.abort();
    });
    await page.exposeFunction('tell', (share: number) => this.job?.onProgress?.(share));
    await page.exposeFunction('write', (position: number, base64: string) =>
      this.onBehalf(() => {
        const bytes = Buffer.from(base64, 'base64');
        for (let done = 0; this.job && done < bytes.length;)
          done += writeSync(this.job.descriptor, bytes, done, bytes.length - done, position + done);
      }),
    );
    await page.goto(ORIGIN);
    await page.addScriptTag({ content: this.script.toString() });
    return page;
  }
}
