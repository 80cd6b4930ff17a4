import * as three from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { CameraDialect, CameraKeys } from '../../src/formats/camera/document.js';
import type { Vec3 } from '../../src/formats/records/fields.js';
import { focusAt } from '../../src/stage/focus.js';
import { describeGaps } from '../../src/stage/gaps.js';
import { ASPECT, type Stage } from '../../src/stage/stage.js';
import { horizontalFovOf, keyedCamera, verticalFovOf } from '../../src/stage/view.js';
import { ActorView, Textures } from './actor.js';
import { aim, CameraGuide } from './camera-guide.js';
import { disposeChildren } from './dispose.js';
import { fetchStage } from './fetch-stage.js';
import { Labels } from './labels.js';
import { changesPlace, overviewOf, type FreeView } from './overview.js';
import './player.css';
import { HORIZON, StageSet } from './set.js';

export type PlayerMode = 'lens' | 'orbit';

export type { FreeView };

const BLANK = new three.Color('#1b2430');

const paragraph = (className: string): HTMLElement =>
  Object.assign(document.createElement('p'), { className });
const plain = ({ x, y, z }: Vec3): Vec3 => ({ x, y, z });

/** Draws a stage at whatever time it is told. It has no clock of its own, and draws only when something changes. */
export class Player {
  /** In the scene's own coordinates: Z up, before the offset. What you add to it stays through `load`. */
  readonly scene = new three.Scene();
  /** That of the free view. */
  readonly camera = new three.PerspectiveCamera(40, ASPECT, 0.1, 2000);
  readonly controls: OrbitControls;
  readonly canvas: HTMLCanvasElement;

  readonly #lens = new three.PerspectiveCamera(40, ASPECT, 0.1, 2000);
  readonly #fog = new three.Fog(HORIZON);
  readonly #set = new StageSet();
  readonly #guide = new CameraGuide();
  readonly #cast = new three.Group();
  readonly #labels = new Labels();
  readonly #caption = paragraph('player-caption');
  readonly #notice = paragraph('player-notice');
  readonly #resizes = new ResizeObserver(() => this.redraw());
  #stage: Stage | null = null;
  #mode: PlayerMode = 'lens';
  #timeMs = 0;
  #frame: number | null = null;
  #latestLoad = 0;
  #scale = 1;
  #isFramed = false;

  constructor(
    readonly element: HTMLElement,
    private readonly renderer: three.WebGLRenderer,
  ) {
    this.canvas = Object.assign(renderer.domElement, { role: 'img', ariaLabel: 'The scene' });
    this.#notice.role = 'status';
    element.append(this.canvas, this.#labels.element, this.#caption, this.#notice);
    renderer.shadowMap.enabled = true;

    this.scene.fog = this.#fog;
    this.scene.add(this.#set, this.#guide, this.#cast);
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, this.canvas);
    this.controls.addEventListener('change', () => this.redraw());
    this.canvas.addEventListener('webglcontextrestored', () => this.redraw());
    this.#resizes.observe(element);
  }

  get stage(): Stage | null {
    return this.#stage;
  }

  /** What the stage lacks, in sentences. */
  get gaps(): string[] {
    return this.#stage ? describeGaps(this.#stage) : [];
  }

  /** A stage with no camera is always seen from the orbit. */
  get mode(): PlayerMode {
    return this.#stage?.camera.source ? this.#mode : 'orbit';
  }

  /** Gives false if a later call overtook this one, or if it failed, which the picture then says. */
  async load(url: string): Promise<boolean> {
    const turn = ++this.#latestLoad;
    if (!this.#stage) this.#notice.textContent = 'Loading…';
    try {
      const stage = await fetchStage(url);
      if (turn !== this.#latestLoad) return false;
      this.show(stage);
      return true;
    } catch (error) {
      if (turn !== this.#latestLoad) return false;
      this.#empty();
      this.#notice.textContent = `The scene could not be loaded. ${(error as Error).message}`;
      return false;
    }
  }

  /** The free view stays where it is if this is another revision of what was showing. */
  show(stage: Stage): void {
    this.#isFramed &&= stage.name === this.#stage?.name;
    this.#latestLoad++;
    this.#empty();
    this.#stage = stage;
    const textures = new Textures();
    const views = stage.actors.map((actor) => new ActorView(actor, textures));
    for (const view of views) this.#cast.add(view);
    this.#labels.fill(views);
    this.#guide.trace(stage);
    this.setMode(this.#mode);
  }

  setTime(timeMs: number): void {
    const [stage, beforeMs] = [this.#stage, this.#timeMs];
    this.#timeMs = timeMs;
    if (stage && changesPlace(stage, beforeMs, timeMs)) {
      this.#isFramed = false;
      if (this.mode === 'orbit') this.frame();
    }
    this.redraw();
  }

  setMode(mode: PlayerMode): void {
    this.#mode = mode;
    this.controls.enabled = this.mode === 'orbit';
    this.canvas.style.touchAction = this.controls.enabled ? 'none' : 'auto';
    if (this.controls.enabled && !this.#isFramed) this.frame();
    this.redraw();
  }

  setCaption(words: string): void {
    if (this.#caption.textContent !== words) this.#caption.textContent = words;
  }

  /** Replaces a classic scene's camera until the next `load`, with no request. */
  setCameraKeys(keys: CameraKeys, dialect: CameraDialect): void {
    if (!this.#stage) return;
    this.#stage = { ...this.#stage, camera: keyedCamera(keys, dialect, this.#stage.origin) };
    this.#guide.trace(this.#stage);
    this.redraw();
  }

  getFreeView(): FreeView {
    if (!this.#isFramed) this.frame();
    return {
      position: plain(this.camera.position),
      target: plain(this.controls.target),
      fov: horizontalFovOf(this.camera.fov),
    };
  }

  setFreeView({ position, target, fov }: Partial<FreeView>): void {
    if (position) this.camera.position.copy(position);
    if (target) this.controls.target.copy(target);
    if (fov) this.camera.fov = verticalFovOf(fov);
    this.#isFramed ||= position !== undefined;
    this.controls.update();
    this.redraw();
  }

  /** Moves the free view to take in the present shot's camera and its subject, or else the whole model. */
  frame(): void {
    if (!this.#stage) return;
    const { view, scale } = overviewOf(this.#stage, this.#timeMs);
    this.#scale = scale;
    [this.camera.near, this.camera.far] = [0.1 * scale, 2000 * scale];
    this.setFreeView(view);
  }

  /** Draws before the next paint, once however often it is asked. */
  redraw(): void {
    this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  dispose(): void {
    this.#latestLoad++;
    this.#resizes.disconnect();
    this.controls.dispose();
    this.#empty();
    cancelAnimationFrame(this.#frame ?? 0);
    disposeChildren(this.scene);
    this.renderer.dispose();
    // Browsers allow only a few contexts at a time, and are slow to collect them.
    this.renderer.forceContextLoss();
    this.element.replaceChildren();
  }

  #empty(): void {
    this.#stage = null;
    this.#scale = this.#isFramed ? this.#scale : 1;
    this.#notice.textContent = '';
    disposeChildren(this.#cast);
    this.#labels.fill([]);
    this.redraw();
  }

  #draw(): void {
    this.#frame = null;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    const size = this.renderer.getSize(new three.Vector2());
    if (size.x !== width || size.y !== height)
      this.renderer.setDrawingBufferSize(width, height, Math.min(2, devicePixelRatio));
    const camera = this.mode === 'lens' ? this.#lens : this.camera;
    this.scene.visible = this.#stage !== null && this.#arrange(this.#stage);
    this.scene.background = this.scene.visible ? HORIZON : BLANK;
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    this.renderer.render(this.scene, camera);
    this.#labels.element.hidden = !this.scene.visible;
    this.#labels.place(camera, width, height);
  }

  /** Gives whether there is anything to see. */
  #arrange(stage: Stage): boolean {
    const view = stage.camera.viewAt(this.#timeMs);
    const isLens = this.mode === 'lens';
    for (const actor of this.#cast.children as ActorView[]) actor.pose(stage, this.#timeMs);
    const focus = new three.Vector3().copy(focusAt(stage, this.#timeMs)).sub(stage.origin);
    this.#set.centreOn(focus, this.#scale, stage.game === null ? this.camera.position : undefined);
    this.#guide.visible = !isLens;
    this.#guide.show(stage, view);
    if (view) {
      aim(this.#lens, view, stage);
      this.#lens.fov = view.verticalFov;
    }
    this.#fog.near = (isLens ? this.#lens : this.camera).position.distanceTo(focus) + 6 * this.#scale;
    this.#fog.far = this.#fog.near + 170 * this.#scale;
    const notice = isLens && !view ? 'The catalog has no camera for this moment.' : '';
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
    return !notice;
  }
}

/** Fills `element`, which should be empty. With no WebGL it says so there, and gives null. */
export function createPlayer(element: HTMLElement): Player | null {
  element.classList.add('player');
  try {
    return new Player(element, new three.WebGLRenderer({ antialias: true }));
  } catch {
    const notice = paragraph('player-notice');
    notice.textContent = 'This browser has no WebGL, or has it turned off, so it cannot draw the scene.';
    element.replaceChildren(notice);
    return null;
  }
}
