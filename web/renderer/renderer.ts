import * as three from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Vec3 } from '../../src/formats/records/fields.js';
import { focusAt } from '../../src/stage/focus.js';
import type { Placement } from '../../src/stage/set/map.js';
import type { Crop } from '../../src/stage/portrait.js';
import { ASPECT, type Stage } from '../../src/stage/stage.js';
import { verticalFovOf } from '../../src/stage/view.js';
import { Cast } from './actor.js';
import { aim, CameraGuide } from './camera-guide.js';
import { dispose } from './dispose.js';
import { Effects } from './effects.js';
import { flown } from './fly.js';
import { type Label, Labels } from './labels.js';
import { filtered, MapSet } from './map-set.js';
import { changesPlace, FREE_FOV, overviewOf, type FreeView } from './overview.js';
import type { Part, SetLook } from './part.js';
import { HORIZON, StageSet } from './set.js';

/** Through the scene's camera, or from wherever the user has flown. */
export type Viewpoint = 'lens' | 'orbit';

export interface Frame {
  /** It holds the picture only until the browser next paints. */
  canvas: HTMLCanvasElement;
  labels: Label[];
  /** The lens has no view at this moment. */
  isBlind: boolean;
}

const BLANK = new three.Color('#1b2430');
const MARGIN = 1.15;

const plain = ({ x, y, z }: Vec3): Vec3 => ({ x, y, z });

/** Draws a stage at whatever time it is told. It loads nothing, has no clock, and draws only when something changes. */
export class Renderer {
  /** That of the free view. */
  readonly camera = new three.PerspectiveCamera(verticalFovOf(FREE_FOV), ASPECT, 0.1, 2000);
  readonly controls: OrbitControls;

  readonly #gl = new three.WebGLRenderer({ antialias: true });
  readonly #scene = new three.Scene();
  readonly #parts = new Map<string, Part>();
  readonly #lens = new three.PerspectiveCamera(40, ASPECT, 0.1, 2000);
  readonly #fog = new three.Fog(HORIZON);
  readonly #labels = new Labels();
  readonly #resizes = new ResizeObserver(() => this.#redraw());
  #stage: Stage | undefined;
  #look: SetLook | undefined;
  #viewpoint: Viewpoint = 'lens';
  #timeMs = 0;
  #frame: number | null = null;
  #isStale = false;
  #scale = 1;
  #isFramed = false;

  /** Fills `element`, which should be empty. */
  constructor(readonly element: HTMLElement) {
    const canvas = Object.assign(this.#gl.domElement, { role: 'img', ariaLabel: 'The scene' });
    element.append(canvas, this.#labels.element);
    this.#gl.shadowMap.enabled = true;
    this.#scene.fog = this.#fog;
    this.put('set', new StageSet());
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener('change', () => this.#redraw());
    canvas.addEventListener('webglcontextrestored', () => this.#redraw());
    this.#resizes.observe(element);
  }

  /** Adds, replaces or takes away one part of the picture, and frees the one that had its name. */
  put(name: string, part: Part | undefined): void {
    const old = this.#parts.get(name);
    if (old) dispose(old);
    if (part) this.#scene.add(part);
    if (part) this.#parts.set(name, part);
    else this.#parts.delete(name);
    this.#redraw();
  }

  /** Only the parts that differ are made anew. The free view stays where it is for another revision of one scene. */
  show(stage: Stage | undefined, viewpoint: Viewpoint): void {
    const old = this.#stage;
    this.#stage = stage;
    this.#isFramed &&= stage?.name === old?.name;
    if (stage?.actors !== old?.actors) {
      const cast = stage && new Cast(stage);
      this.put('cast', cast);
      this.#labels.fill(cast?.actors ?? []);
    }
    if (stage?.camera !== old?.camera) this.put('camera', stage && new CameraGuide(stage));
    if (stage?.effects !== old?.effects) this.put('effects', stage?.effects && new Effects(stage.effects));
    this.#viewpoint = viewpoint;
    this.controls.enabled = viewpoint === 'orbit';
    this.#gl.domElement.style.touchAction = this.controls.enabled ? 'none' : 'auto';
    this.#keepFramed();
  }

  /** Without one, the scene plays on the empty grid. */
  showSet(look: SetLook | undefined): void {
    if (look?.scenery !== this.#look?.scenery)
      this.put('set', look ? new MapSet(look.scenery, look.record) : new StageSet());
    this.#look = look;
    this.#redraw();
  }

  /** The object of the set under a pointer, and the place in the world where it is met. */
  objectAt({
    clientX,
    clientY,
  }: Pick<MouseEvent, 'clientX' | 'clientY'>): { object: Placement; point: Vec3 } | undefined {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const [set, ray] = [this.#parts.get('set'), new three.Raycaster()];
    ray.setFromCamera(
      new three.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.#eye,
    );
    const hit = set instanceof MapSet ? set.objectOn(ray) : undefined;
    return hit && this.#stage && { ...hit, point: plain(hit.point.add(this.#stage.origin)) };
  }

  setTime(timeMs: number): void {
    if (this.#stage && changesPlace(this.#stage, this.#timeMs, timeMs)) this.#isFramed = false;
    this.#timeMs = timeMs;
    this.#keepFramed();
  }

  /** Draws another moment at another size, at once. `setTime` brings back what it was showing. */
  frameAt(timeMs: number, width: number, height: number, crop?: Crop): Frame {
    return this.#paint(timeMs, width, height, 1, crop);
  }

  get freeView(): FreeView {
    return { position: plain(this.camera.position), target: plain(this.controls.target) };
  }

  set freeView({ position, target }: FreeView) {
    this.camera.position.copy(position);
    this.controls.target.copy(target);
    this.#isFramed = true;
    this.controls.update();
    this.#redraw();
  }

  /** Gives the free view its usual angle, or a wider one if that is needed to take in these places. */
  takeIn(places: Vec3[]): void {
    const { camera } = this;
    camera.updateMatrixWorld();
    const slopes = places.map((place) => {
      const { x, y, z } = camera.worldToLocal(new three.Vector3().copy(place));
      return (MARGIN * Math.max(Math.abs(x) / ASPECT, Math.abs(y))) / -z;
    });
    const needed = three.MathUtils.radToDeg(2 * Math.atan(Math.max(...slopes)));
    const fov = Math.max(verticalFovOf(FREE_FOV), needed || 0);
    if (Math.abs(fov - camera.fov) < 0.001) return;
    camera.fov = fov;
    camera.updateProjectionMatrix();
    // What is drawn over the picture follows this event.
    this.controls.dispatchEvent({ type: 'change' });
  }

  /** Moves the free view, if the key is one that does. */
  fly(event: KeyboardEvent): void {
    if (!this.controls.enabled || event.ctrlKey || event.metaKey || event.altKey) return;
    const place = flown({ position: this.camera.position, target: this.controls.target }, event, this.#scale);
    if (!place) return;
    event.preventDefault();
    this.freeView = place;
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.controls.dispose();
    cancelAnimationFrame(this.#frame ?? 0);
    dispose(this.#scene);
    this.#gl.dispose();
    // Browsers allow only a few contexts at a time, and are slow to collect them.
    this.#gl.forceContextLoss();
    this.element.replaceChildren();
  }

  get #eye(): three.PerspectiveCamera {
    return this.#viewpoint === 'lens' ? this.#lens : this.camera;
  }

  /** A first free view takes in the present shot's camera and its subject, or else the whole model. */
  #keepFramed(): void {
    if (this.#stage && this.controls.enabled && !this.#isFramed) {
      const { view, scale } = overviewOf(this.#stage, this.#timeMs);
      this.#scale = scale;
      [this.camera.near, this.camera.far] = [0.1 * scale, 2000 * scale];
      this.freeView = view;
    }
    this.#redraw();
  }

  /** Draws before the next paint, once however often it is asked. */
  #redraw(): void {
    this.#isStale = true;
    this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  #draw(): void {
    // A playing clock asks from within a frame, too late for that one, so the next frame is booked beforehand.
    this.#frame = this.#isStale ? requestAnimationFrame(() => this.#draw()) : null;
    if (!this.#isStale) return;
    this.#isStale = false;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    this.#paint(this.#timeMs, width, height, Math.min(2, devicePixelRatio));
  }

  #paint(timeMs: number, width: number, height: number, pixelRatio: number, crop?: Crop): Frame {
    const size = this.#gl.getSize(new three.Vector2());
    if (size.x !== width || size.y !== height || this.#gl.getPixelRatio() !== pixelRatio)
      this.#gl.setDrawingBufferSize(width, height, pixelRatio);
    const camera = this.#eye;
    this.#scene.visible = this.#stage !== undefined && this.#arrange(this.#stage, timeMs, camera.position);
    this.#scene.background = this.#scene.visible ? this.#fog.color : BLANK;
    if (crop)
      camera.setViewOffset(
        2 * ASPECT,
        2,
        ASPECT + crop.x - crop.size,
        1 - crop.y - crop.size,
        2 * crop.size,
        2 * crop.size,
      );
    else camera.clearViewOffset();
    this.#gl.render(this.#scene, camera);
    this.#labels.element.hidden = !this.#scene.visible;
    const labels = this.#labels.place(camera, width, height);
    return {
      canvas: this.#gl.domElement,
      labels: this.#scene.visible ? labels : [],
      isBlind: !this.#scene.visible,
    };
  }

  /** Gives whether there is anything to see. */
  #arrange(stage: Stage, timeMs: number, eye: three.Vector3): boolean {
    const [scale, isLens] = [this.#scale, this.#viewpoint === 'lens'];
    const look = this.#look;
    const view = stage.camera.viewAt(timeMs);
    if (view) {
      aim(this.#lens, view, stage);
      this.#lens.fov = view.verticalFov;
    }
    const focus = new three.Vector3().copy(focusAt(stage, timeMs)).sub(stage.origin);
    for (const part of this.#parts.values())
      part.arrange({ stage, timeMs, look, view, isLens, eye, focus, scale });
    const light = look?.light;
    this.#fog.color.copy(light ? filtered(light.skyBottom, light) : HORIZON);
    this.#fog.near = light?.fogStart ?? eye.distanceTo(focus) + 6 * scale;
    this.#fog.far = Math.max(this.#fog.near + 1, light?.farClip ?? this.#fog.near + 170 * scale);
    return !isLens || view !== null;
  }
}
