import { vec3 } from 'gl-matrix';
import type { Triple } from '../animation/model/model.js';
import type { Vec3 } from '../formats/records/fields.js';
import { BACKDROP } from '../stage/backdrop.js';
import { focusAt, isPersonPose } from '../stage/focus.js';
import { type ActorPose, posesAt, positionOf } from '../stage/poses.js';
import type { Shape } from '../stage/shapes.js';
import type { Stage, View } from '../stage/stage.js';
import { isStandIn } from '../stage/stand-ins.js';
import { focalLengthOf, inViewSpace, plus, vectorOf } from '../stage/view.js';

const [WIDTH, HEIGHT] = [480, 270];
const NEAR = 0.1;
const BLANK = '#1b2430';
/** In metres from the subject. */
const [GRID_REACH, FLOOR_REACH] = [14, 400];
const LABEL_SIZE = 13;

/** Markup, with how far from the camera it lies. */
type Piece = [depth: number, svg: string];

const tenths = (value: number): number => Math.round(value * 10) / 10;
const escapeXml = (text: string): string =>
  text.replace(/[\p{Cc}\ufffe\uffff]/gu, '\ufffd').replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function shaded(colour: string, light: number): string {
  const level = (at: number): number => Math.round(parseInt(colour.slice(at, at + 2), 16) * light);
  return `rgb(${level(1)},${level(3)},${level(5)})`;
}

/** The part of a line or polygon that lies ahead of the camera. */
function clipped(points: Triple[]): Triple[] {
  return points.flatMap((point, index) => {
    const next = points[(index + 1) % points.length] ?? point;
    const kept = point[2] >= NEAR ? [point] : [];
    if (point[2] >= NEAR === next[2] >= NEAR) return kept;
    return [...kept, vec3.lerp([0, 0, 0], point, next, (NEAR - point[2]) / (next[2] - point[2])) as Triple];
  });
}

class Lens {
  /** Pixels to a metre, one metre away. */
  readonly scale: number;

  constructor(private readonly view: View) {
    this.scale = (focalLengthOf(view) * HEIGHT) / 2;
  }

  see(point: Vec3): Triple {
    return inViewSpace(this.view, point);
  }

  pixelOf([right, above, ahead]: Triple): [number, number] {
    return [
      tenths(WIDTH / 2 + (this.scale * right) / ahead),
      tenths(HEIGHT / 2 - (this.scale * above) / ahead),
    ];
  }

  /** Empty for what is out of sight. */
  path(points: Triple[], margin = 0): string {
    const pixels = clipped(points).map((point) => this.pixelOf(point));
    const isBeyond = (axis: 0 | 1, size: number): boolean =>
      pixels.every((pixel) => pixel[axis] < -margin) || pixels.every((pixel) => pixel[axis] > size + margin);
    return isBeyond(0, WIDTH) || isBeyond(1, HEIGHT) || !pixels.flat().every(Number.isFinite)
      ? ''
      : `M${pixels.join(' ')}`;
  }
}

/** A gradient from the horizon up, laid along the line that it climbs in the picture. */
function sky(lens: Lens, { position }: View): string {
  const [right, above, ahead] = lens.see(plus(position, { x: 0, y: 0, z: 1 }));
  const tilt = Math.max(0.01, Math.hypot(right, above));
  const along = (share: number): string[] => {
    const reach = lens.scale * (share - ahead / tilt);
    return [WIDTH / 2 + (reach * right) / tilt, HEIGHT / 2 - (reach * above) / tilt].map(
      (at) => `${tenths(at)}`,
    );
  };
  const [[x1, y1], [x2, y2]] = [along(0), along(1)];
  const stops = BACKDROP.sky.map(
    (colour, at) => `<stop offset="${BACKDROP.skyHeights[at]}" stop-color="${colour}"/>`,
  );
  return `<linearGradient id="sky" gradientUnits="userSpaceOnUse" x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}">${stops.join('')}</linearGradient><rect width="${WIDTH}" height="${HEIGHT}" fill="url(#sky)"/>`;
}

function ground(lens: Lens, focus: Vec3): string {
  const at = (x: number, y: number): Triple =>
    lens.see({ x: Math.round(focus.x) + x, y: Math.round(focus.y) + y, z: focus.z });
  const far = FLOOR_REACH;
  const floor = lens.path([at(-far, -far), at(far, -far), at(far, far), at(-far, far)]);
  const lines = Array.from({ length: 2 * GRID_REACH + 1 }, (_, step) => step - GRID_REACH).flatMap(
    (offset) => [
      lens.path([at(offset, -GRID_REACH), at(offset, GRID_REACH)]),
      lens.path([at(-GRID_REACH, offset), at(GRID_REACH, offset)]),
    ],
  );
  return `<path d="${floor}" fill="${BACKDROP.floor}"/><path d="${lines.join('')}" fill="none" stroke="${BACKDROP.grid}" stroke-width=".7"/>`;
}

function piecesOf(
  lens: Lens,
  { actor: { colour }, bones, origin }: ActorPose,
  { bone, corners, radius }: Shape,
): Piece[] {
  const points = corners.map((corner) =>
    lens.see(vectorOf(vec3.transformMat4([0, 0, 0], corner, bones[bone] ?? origin))),
  );
  const depthOf = (own: Triple[]): number => own.reduce((sum, point) => sum + point[2], 0) / own.length;
  if (radius > 0) {
    const depth = depthOf(points);
    const width = tenths((2 * radius * lens.scale) / depth);
    const path = depth > NEAR + radius && lens.path(points, width);
    const stroke = (paint: string, size: number): string =>
      `<path d="${path}" stroke="${paint}" stroke-width="${tenths(size)}"/>`;
    return path ? [[depth, stroke(shaded(colour, 0.7), width) + stroke(colour, 0.75 * width)]] : [];
  }
  return [0.8, 0.8, 0.62, 0.62, 1, 0.5].flatMap((light, side): Piece[] => {
    const face = points.slice(4 * side, 4 * side + 4);
    const [a, b, c] = face as [Triple, Triple, Triple];
    const facesCamera = vec3.dot(a, vec3.cross([0, 0, 0], b, c)) > 0;
    const path = facesCamera && lens.path(face);
    return path ? [[depthOf(points), `<path d="${path}" fill="${shaded(colour, light)}"/>`]] : [];
  });
}

/** Over each person's head, unless a nearer one's name is there. */
function labels(lens: Lens, poses: ActorPose[]): string[] {
  const taken: [number, number][] = [];
  return poses
    .filter(isPersonPose)
    .map((pose) => ({ actor: pose.actor, spot: lens.see(plus(positionOf(pose), { x: 0, y: 0, z: 0.92 })) }))
    .sort((a, b) => a.spot[2] - b.spot[2])
    .flatMap(({ actor: { name, colour }, spot }) => {
      const [x, y] = lens.pixelOf(spot);
      const isCovered = taken.some(
        ([left, top]) =>
          Math.abs(left - x) < 0.6 * LABEL_SIZE * name.length && Math.abs(top - y) < LABEL_SIZE,
      );
      if (!lens.path([spot]) || y < LABEL_SIZE || isCovered) return [];
      taken.push([x, y]);
      return [
        `<text x="${x}" y="${y}" fill="${colour}" stroke="${BLANK}" stroke-width="3" paint-order="stroke">${escapeXml(name)}</text>`,
      ];
    });
}

const svgAround = (body: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="${LABEL_SIZE}" font-weight="bold" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round"><rect width="${WIDTH}" height="${HEIGHT}" fill="${BLANK}"/>${body}</svg>\n`;

/** A still is shown in lists too, where nothing else would say why it is empty. */
const MISSING_ANIMATIONS = `<text x="${WIDTH / 2}" y="${HEIGHT - LABEL_SIZE}" fill="#fff" stroke="${BLANK}" stroke-width="3" paint-order="stroke">Animations are missing</text>`;

export const BLANK_STILL = svgAround('');

/** What the camera sees at a moment, as an SVG file. Only stand-ins are drawn, so load the stage without models. */
export function stillOf(stage: Stage, timeMs: number): string {
  const view = stage.camera.viewAt(timeMs);
  if (!view) return BLANK_STILL;
  const lens = new Lens(view);
  const poses = posesAt(stage, timeMs);
  const pieces = poses.flatMap((pose) => {
    const { model } = pose.actor;
    return isStandIn(model) ? model.shapes.flatMap((shape) => piecesOf(lens, pose, shape)) : [];
  });
  const farthestFirst = pieces.sort(([a], [b]) => b - a).map(([, svg]) => svg);
  const note = stage.gaps.some(({ kind }) => kind === 'ANIMATION') ? MISSING_ANIMATIONS : '';
  return svgAround(
    [
      sky(lens, view),
      ground(lens, focusAt(stage, timeMs)),
      ...farthestFirst,
      ...labels(lens, poses),
      note,
    ].join(''),
  );
}
