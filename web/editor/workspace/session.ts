import { stringToUint8Array } from 'uint8array-extras';
import { InputError } from '../../../src/core/input-error.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { applyEdits } from '../../../src/scenes/edits/index.js';
import { openScene, type Scene } from '../../../src/scenes/scene.js';
import { editorAddress } from '../addresses.js';
import { request, messageOf, Refusal, Unreachable } from '../api.js';
import { askForMod } from '../mods/choose-mod.js';
import { type Gesture, type Done, revisionBefore, inverseOf, send } from './gestures.js';
import { SCENE_STATE, WORKSPACE, type StoredScene } from './documents.js';

interface Waiting {
  gesture: Gesture;
  /** The count of changes made elsewhere, when the gesture began. */
  since: number;
  /** Where its inverse goes. A new gesture also empties the other list. */
  purpose: 'do' | 'undo' | 'redo';
  settle?: { resolve(done: Done): void; reject(error: unknown): void };
}

const POLL_MS = 2000;

const stateOf = (
  scene:
    | (Pick<StoredScene, 'revision'> & {
        files: { sha256: string }[];
        collection: Pick<StoredScene['collection'], 'textFiles'>;
      })
    | null,
): string =>
  JSON.stringify(
    scene && [scene.revision, scene.files.map(({ sha256 }) => sha256), scene.collection.textFiles],
  );

/** Only the text files, which is all that drawing and most edits need. */
function sceneFrom({ name, game, files }: StoredScene): Scene {
  const texts = files.flatMap(({ name: own, text }) =>
    text === null
      ? []
      : [
          {
            name: own,
            slot: `${name}.${/\.dat(\.txt)?$/i.test(own) ? 'dat' : 'cut'}`,
            bytes: stringToUint8Array(text),
          },
        ],
  );
  return openScene(name, game, texts);
}

/** One scene being edited: what is stored, what is on its way there, and the way back. Everything on the page observes it. */
export class Session {
  stored: StoredScene | null | undefined;
  /** As stored, with the changes that are waiting and the drag in progress. */
  scene: Scene | undefined;
  /** Counts the changes that came from another tab or a command. */
  stamp = 0;
  isOffline = false;
  /** What the last change has to say. */
  notice = '';
  /** Changes that were not applied, because the scene changed elsewhere first. */
  held: Gesture[] = [];
  readonly waiting: Waiting[] = [];
  private readonly lists: Record<'undo' | 'redo', Gesture[]> = { undo: [], redo: [] };
  private saved: Scene | undefined;
  private preview: SceneEdit[] | undefined;
  private work: Promise<void> | undefined;
  private readonly watchers = new Set<() => void>();

  constructor(public id: string) {
    this.held = JSON.parse(sessionStorage.getItem(this.storageKey) ?? '[]') as Gesture[];
    void this.run();
    setInterval(() => document.hidden || this.preview || void this.run(), POLL_MS);
    addEventListener('focus', () => void this.run());
    addEventListener('beforeunload', (event) => this.waiting.length > 0 && event.preventDefault());
  }

  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    watcher();
    return () => void this.watchers.delete(watcher);
  }

  get isDragging(): boolean {
    return this.preview !== undefined;
  }

  /** Shows edits without storing them. Those that cannot be applied leave the last that could. Tells which it was. */
  show(edits: SceneEdit[] | undefined): boolean {
    const [scene, last] = [this.scene, this.preview];
    this.preview = edits;
    const isApplied = this.redraw();
    if (!isApplied) [this.scene, this.preview] = [scene, last ?? []];
    this.tell();
    return isApplied;
  }

  /** Stores what a drag has shown, as one revision. */
  drop(): void {
    const edits = this.preview ?? [];
    this.preview = undefined;
    if (edits.length > 0) this.attempt({ edits });
    else this.show(undefined);
  }

  /** Resolves once it is stored. A refusal is thrown. */
  perform(gesture: Gesture, since = this.stamp, purpose: Waiting['purpose'] = 'do'): Promise<Done> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ gesture, since, purpose, settle: { resolve, reject } });
      this.redraw();
      this.tell();
      void this.run();
    });
  }

  /** The same, for a gesture with no field at which to show a refusal. */
  attempt(gesture: Gesture, purpose?: Waiting['purpose']): void {
    this.perform(gesture, this.stamp, purpose).catch((error: unknown) => this.say(messageOf(error)));
  }

  say(notice: string): void {
    this.notice = notice;
    this.tell();
  }

  private next(list: 'undo' | 'redo'): Gesture | undefined {
    const earlier = list === 'undo' && this.stored?.collection.base ? revisionBefore(this.stored) : undefined;
    return this.lists[list].at(-1) ?? (earlier === undefined ? undefined : { revertTo: earlier });
  }

  can(list: 'undo' | 'redo'): boolean {
    return this.next(list) !== undefined;
  }

  async step(list: 'undo' | 'redo'): Promise<void> {
    while (this.work) await this.work;
    const gesture = this.waiting.length === 0 && this.next(list);
    if (!gesture) return;
    this.lists[list].pop();
    this.attempt(gesture, list);
  }

  /** Applies the held changes to the scene as it is now, or forgets them. */
  release(isWanted: boolean): void {
    for (const gesture of this.held.splice(0)) if (isWanted) this.attempt(gesture);
    this.tell();
  }

  /** For a change that this page stored by other means. `before` is the revision that undoing it returns to. */
  async adopt(before?: number): Promise<void> {
    while (this.work) await this.work;
    await this.load();
    if (before !== undefined && before !== this.stored?.revision) this.lists.undo.push({ revertTo: before });
    this.tell();
  }

  /** Asks for a mod if the scene is the game's own, and goes on there. Throws if the scene there is not the one shown. */
  async moveIntoMod(): Promise<void> {
    const { stored } = this;
    if (!stored || stored.collection.base) return;
    const mod = await askForMod(stored.collection.name);
    if (!mod)
      throw new Refusal([
        { code: 'NO_MOD', message: "Nothing was changed: the game's own scenes stay as they came." },
      ]);
    this.id = `${mod}/${stored.name}`;
    await this.load();
    if (this.stored?.isInherited || stored.revision === 0) return;
    throw new Refusal([
      {
        code: 'OWN_COPY',
        message: `"${mod}" has its own version of this scene, which is now shown. Make the change again here.`,
      },
    ]);
  }

  private get storageKey(): string {
    return `cutscenes-unsaved ${this.id}`;
  }

  private tell(): void {
    sessionStorage.setItem(
      this.storageKey,
      JSON.stringify([...this.held, ...this.waiting.map(({ gesture }) => gesture)]),
    );
    for (const watcher of this.watchers) watcher();
  }

  private redraw(): boolean {
    const applied = (scene: Scene, edits: SceneEdit[]): Scene | undefined => {
      try {
        return applyEdits(scene, edits);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    };
    if (!this.saved) return true;
    const base = this.waiting.reduce(
      (scene, { gesture }) => ('edits' in gesture && applied(scene, gesture.edits)) || scene,
      this.saved,
    );
    const previewed = this.preview ? applied(base, this.preview) : base;
    this.scene = previewed ?? base;
    return previewed !== undefined;
  }

  private async load(): Promise<void> {
    const { scene } = await request(WORKSPACE, { id: this.id });
    const key = this.storageKey;
    [this.stored, this.saved, this.scene] = [scene, scene ? sceneFrom(scene) : undefined, undefined];
    this.id = scene?.id ?? this.id;
    if (key !== this.storageKey) sessionStorage.removeItem(key);
    history.replaceState(null, '', editorAddress('scene', this.id) + location.hash);
    this.redraw();
  }

  /** Looks for changes made elsewhere, or stores what is waiting. One at a time. */
  private run(): Promise<void> {
    return (this.work ??= (async () => {
      try {
        if (this.waiting.length === 0 || this.isOffline) await this.catchUp();
        this.isOffline = false;
        while (this.waiting[0]) await this.store(this.waiting[0]);
      } catch (error) {
        if (error instanceof Unreachable) this.isOffline = true;
        else this.notice = messageOf(error);
      }
      this.work = undefined;
      this.tell();
    })());
  }

  private async catchUp(): Promise<void> {
    if (this.stored === undefined) return this.load();
    if (stateOf((await request(SCENE_STATE, { id: this.id })).scene) === stateOf(this.stored)) return;
    await this.load();
    this.stamp++;
    this.lists.undo.length = this.lists.redo.length = 0;
    this.notice =
      'This scene or its text was changed in another tab or by a command. You now see that version.';
  }

  private async store(first: Waiting): Promise<void> {
    const { gesture, since, purpose, settle } = first;
    try {
      const key = this.storageKey;
      await this.moveIntoMod().finally(() => sessionStorage.removeItem(key));
      // A new line has no revision to expect.
      if ('line' in gesture) await this.catchUp();
      const before = this.stored;
      if (!before || since !== this.stamp) throw new Refusal([{ code: 'REVISION_CONFLICT', message: '' }]);
      const done = await send(gesture, before);
      this.waiting.shift();
      this.id = done.id ?? this.id;
      await this.load();
      if (stateOf(before) !== stateOf(this.stored ?? null)) {
        this.lists[purpose === 'undo' ? 'redo' : 'undo'].push(inverseOf(gesture, before));
        if (purpose === 'do') this.lists.redo.length = 0;
      }
      this.notice = (done.warnings ?? [])
        .flatMap(({ code, message }) => (code === 'NOTHING_MATCHED' ? [] : [message]))
        .join(' ');
      settle?.resolve(done);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const isConflict = error.errors[0]?.code === 'REVISION_CONFLICT';
      // Later gestures were made on top of this one.
      const dropped = this.waiting.splice(0);
      this.held.push(...dropped.slice(isConflict ? 0 : 1).map((own) => own.gesture));
      if (isConflict) await this.catchUp();
      this.redraw();
      const conflict = new Error('The scene was changed elsewhere first, so this was not saved.');
      for (const own of dropped) own.settle?.reject(isConflict ? conflict : error);
    }
  }
}
