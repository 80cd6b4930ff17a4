import { uint8ArrayToHex } from 'uint8array-extras';
import { InputError } from '../../../src/core/input-error.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { revisionTitle } from '../../../src/render/revision-title.js';
import { applyEdits } from '../../../src/scenes/edits/index.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { editorAddress } from '../addresses.js';
import { request, messageOf, Refusal, Unreachable } from '../api.js';
import { askForMod } from '../mods/choose-mod.js';
import { keepNewChange, ownChanges, type Step } from '../own-changes.js';
import { type Entry, Unsaved } from '../ui/unsaved.js';
import { forBrowser } from '../remedies.js';
import { LATEST_CHANGE, WORKSPACE, type StoredScene } from './documents.js';
import { type Done, type Gesture, type Parcel, send, takesOver, type Version } from './gestures.js';
import { sceneFrom } from './scene-from.js';

interface Waiting extends Parcel {
  resolve(done: Done): void;
  reject(error: unknown): void;
}

/** What outlives a reload. */
interface Kept {
  entries: Entry[];
  waiting: Parcel[];
  refused: Parcel[];
}

const POLL_MS = 2000;

/** Undefined for edits that are wrong, or that need more of the scene than the page has. */
function edited(scene: Scene, edits: SceneEdit[]): Scene | undefined {
  try {
    return applyEdits(scene, edits);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** One scene being edited: what is stored, what the page shows, and what is on its way. The whole page observes it. */
export class Session {
  stored: StoredScene | null | undefined;
  /** The number of the catalog's last change, when `stored` was read. */
  latestChange?: number;
  isOffline = false;
  /** What the last change has to say. */
  notice = '';
  readonly unsaved = new Unsaved();
  readonly waiting: Waiting[] = [];
  /** By the name of its entry: what can be sent again as it is. */
  readonly refused = new Map<string, Parcel>();
  /** What gestures are made on. It follows `stored` only between them, so that no record changes under a hand. */
  private shown?: { from: StoredScene; version: Version; scene: Scene };
  private preview?: { edits: SceneEdit[]; scene?: Scene };
  private work?: Promise<void>;
  private loading: Promise<unknown> = Promise.resolve();
  private readonly watchers = new Set<() => void>();

  constructor(public id: string) {
    this.resume();
    this.unsaved.watch(() => this.tell());
    void this.run();
    setInterval(() => document.hidden || this.preview || void this.run(), POLL_MS);
    addEventListener('focus', () => void this.run());
    addEventListener('pointerup', () => setTimeout(() => this.tell()), true);
    addEventListener(
      'beforeunload',
      (event) => this.waiting.length + this.unsaved.all.length > 0 && event.preventDefault(),
    );
  }

  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    watcher();
    return () => void this.watchers.delete(watcher);
  }

  /** With the changes that are waiting, and the drag in progress. */
  get scene(): Scene | undefined {
    return this.preview?.scene ?? this.shown?.scene;
  }

  get version(): Version | undefined {
    return this.shown?.version;
  }

  get isDragging(): boolean {
    return this.preview !== undefined;
  }

  /** Shows edits without storing them. Those that cannot be applied leave the last that could. Tells which it was. */
  show(edits: SceneEdit[] | undefined): boolean {
    const scene = edits && this.shown && edited(this.shown.scene, edits);
    this.preview = edits && (scene ? { edits, scene } : (this.preview ?? { edits: [] }));
    this.tell();
    return !edits || scene !== undefined;
  }

  /** Stores what a drag has shown, as one change. */
  drop(): void {
    if (this.preview?.edits.length) this.attempt({ edits: this.preview.edits });
    this.show(undefined);
  }

  /** Resolves once it is stored. A refusal is thrown. `field` names the entry that it was typed into. */
  perform(gesture: Gesture, field?: string): Promise<Done> {
    const requestId = uint8ArrayToHex(crypto.getRandomValues(new Uint8Array(16)));
    if (!('edits' in gesture)) return this.enqueue({ requestId, gesture, field });
    const { shown } = this;
    const { edits, seen = shown?.version } = gesture;
    const scene = seen && seen === shown?.version && edited(shown.scene, edits);
    if (scene) this.shown = { ...shown, scene, version: { ...seen, edits: [...seen.edits, ...edits] } };
    return this.enqueue({ requestId, gesture: { ...gesture, seen }, field });
  }

  /** The same, for a gesture with no field at which to show a refusal. */
  attempt(gesture: Gesture): void {
    this.perform(gesture).catch((error: unknown) => this.sayUnlessKept(error));
  }

  say(notice: string): void {
    this.notice = notice;
    this.tell();
  }

  can(step: Step): boolean {
    return ownChanges(step).length + this.waiting.length > 0;
  }

  /** Sends a refused gesture again. Where it met a conflict, it now wins. */
  insist(name: string): void {
    const parcel = this.refused.get(name);
    if (parcel) void this.unsaved.send(name, () => this.enqueue({ ...parcel, field: name }));
  }

  /** For a change that this page stored by other means. */
  async adopt(): Promise<void> {
    await this.load();
    this.tell();
  }

  /** Asks for a mod if the scene is the game's own, and goes on there. */
  async moveIntoMod(): Promise<void> {
    const { stored } = this;
    if (!stored || stored.collection.base) return;
    const mod = await askForMod(stored.collection.name);
    if (!mod)
      throw new Refusal([
        { code: 'NO_MOD', message: 'Nothing was changed. Changes go into a mod, so choose or make one.' },
      ]);
    await this.load(`${mod}/${stored.name}`);
    this.tell();
  }

  private get storageKey(): string {
    return `cutscenes-unsaved-work ${this.id}`;
  }

  /** Takes up what an earlier page of this tab left unsaved. */
  private resume(): void {
    const {
      entries = [],
      waiting = [],
      refused = [],
    } = JSON.parse(sessionStorage.getItem(this.storageKey) ?? '{}') as Partial<Kept>;
    for (const entry of entries)
      this.unsaved.put({
        ...entry,
        state: 'refused',
        problem: entry.problem ?? 'This is not saved yet. Press Enter in it.',
      });
    for (const parcel of refused) this.refused.set(parcel.field ?? '', parcel);
    for (const parcel of waiting) {
      const { field = '' } = parcel;
      const isLast = parcel === waiting.findLast((other) => other.field === field);
      if (isLast && entries.some(({ name, state }) => name === field && state === 'sending'))
        void this.unsaved.send(field, () => this.enqueue(parcel));
      else this.enqueue(parcel).catch((error: unknown) => this.sayUnlessKept(error));
    }
  }

  private sayUnlessKept(error: unknown): void {
    if (this.unsaved.all.every(({ problem }) => problem !== messageOf(error))) this.say(messageOf(error));
  }

  private enqueue(parcel: Parcel): Promise<Done> {
    return new Promise((resolve, reject) => {
      this.refused.delete(parcel.field ?? '');
      this.waiting.push({ ...parcel, resolve, reject });
      this.tell();
      void this.run();
    });
  }

  private tell(): void {
    const { stored, shown, waiting, refused, unsaved } = this;
    const isInHand =
      this.preview !== undefined ||
      waiting.some(({ gesture }) => 'edits' in gesture) ||
      unsaved.all.some(({ state }) => state === 'typing') ||
      document.querySelector('.workspace:active') !== null;
    if (stored && stored !== shown?.from && !(shown && isInHand)) {
      const version = { scene: stored.id, revision: stored.revision, edits: [] };
      this.shown = { from: stored, version, scene: sceneFrom(stored) };
    }
    for (const name of refused.keys())
      if ((unsaved.get(name)?.state ?? 'typing') === 'typing') refused.delete(name);
    const kept: Kept = { entries: unsaved.all, waiting, refused: [...refused.values()] };
    sessionStorage.setItem(this.storageKey, JSON.stringify(kept));
    for (const watcher of this.watchers) watcher();
  }

  /** One at a time, so that an older answer never replaces a newer one. */
  private load(id?: string): Promise<void> {
    const loaded = this.loading.then(async () => {
      const { scene, changes } = await request(WORKSPACE, { id: id ?? this.id });
      [this.stored, this.latestChange] = [scene, changes.nodes[0]?.number];
      const key = this.storageKey;
      this.id = scene?.id ?? id ?? this.id;
      history.replaceState(null, '', editorAddress('scene', this.id) + location.hash);
      if (key === this.storageKey) return;
      sessionStorage.removeItem(key);
      this.resume();
    });
    this.loading = loaded.catch(() => {});
    return loaded;
  }

  /** Looks for changes made elsewhere, or stores what is waiting. One at a time. */
  private run(): Promise<void> {
    return (this.work ??= (async () => {
      try {
        if (this.stored === undefined) await this.load();
        else if (this.waiting.length === 0) await this.catchUp();
        while (this.waiting[0]) await this.store(this.waiting[0]);
        this.isOffline = false;
      } catch (error) {
        if (error instanceof Unreachable) this.isOffline = true;
        else this.notice = messageOf(error);
      }
      this.work = undefined;
      this.tell();
    })());
  }

  private async catchUp(): Promise<void> {
    if ((await request(LATEST_CHANGE)).changes.nodes[0]?.number === this.latestChange) return;
    const contents = (): string => JSON.stringify([this.stored?.files, this.stored?.subtitles]);
    const before = contents();
    await this.load();
    if (before !== contents()) this.notice = 'This scene was changed in another tab or by a command.';
  }

  /** It stays first in the queue until the server has answered, and the page has read the outcome. */
  private async store(first: Waiting): Promise<void> {
    const { gesture, field } = first;
    const wasInherited = this.stored?.isInherited;
    let outcome: Done | Refusal;
    try {
      if (['edits', 'words', 'line', 'actor', 'area'].some((kind) => kind in gesture))
        await this.moveIntoMod();
      outcome = await send(first, this.stored ?? null);
      if (outcome.change) keepNewChange({ ...outcome.change, field });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome = error;
    }
    await this.load();
    // Undoing a rename leaves nothing under this name, or the game's scene.
    const isGone = !this.stored || (this.stored.isInherited && !wasInherited);
    const other = outcome instanceof Refusal ? undefined : outcome.scenes?.findLast((id) => id !== this.id);
    if (isGone && other) await this.load(other);
    this.waiting.shift();
    if (outcome instanceof Refusal) return this.refuse(first, outcome);
    this.notice = (outcome.warnings ?? [])
      .flatMap((warning) => (warning.code === 'NOTHING_MATCHED' ? [] : [forBrowser(warning)]))
      .join(' ');
    first.resolve(outcome);
  }

  private refuse(first: Waiting, refusal: Refusal): void {
    const { gesture, field, requestId } = first;
    const isConflict = refusal.code === 'EDIT_CONFLICT';
    const next = field ? this.waiting.find((other) => other.field === field) : undefined;
    if (field && !next) this.refused.set(field, { requestId, gesture, field, overwrite: isConflict });
    else if (next && takesOver(next.gesture, gesture)) return first.reject(refusal);
    else if ('edits' in gesture && (next || isConflict || !refusal.isFinal)) {
      const title = revisionTitle(gesture.edits.flatMap((edit) => Object.keys(edit)).join(', '));
      let name = title;
      for (let number = 2; this.unsaved.get(name); number++) name = `${title} (${number})`;
      this.refused.set(name, { requestId, gesture, field: name, overwrite: isConflict });
      this.unsaved.put({ name, value: '', was: '', state: 'refused', problem: refusal.message });
    }
    first.reject(refusal);
    if (refusal.code === 'NO_MOD') for (const other of this.waiting.splice(0)) other.reject(refusal);
  }
}
