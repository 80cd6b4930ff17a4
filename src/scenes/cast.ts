import type { ClassicCut } from '../formats/classic-cut/read.js';
import { CLASSIC } from '../formats/classic-cut/records.js';
import { GTA4 } from '../formats/gta4-cut/records.js';
import type { Row, ValuesOf } from '../formats/records/record-kind.js';
import { rowsOf } from '../formats/records/scope.js';
import { rowsOfKind } from './records.js';
import type { Gta4Scene, Scene } from './scene.js';
import type { SceneScript } from './script.js';

export type CastAnimation = {
  name: string;
  section: number | null;
  faceName: string | null;
};

export interface CastMember {
  part: number;
  index: number;
  /** The number by which other rows refer to it. */
  subject: number;
  /** In lower case. */
  model: string;
  animations: CastAnimation[];
  /** Guessed from an animation's name, because neither a `.cut` nor a script names the model. */
  inferred: boolean;
  /** For a head of GTA III: the index of its body, whose `faceName` is what the head plays. */
  headOf?: number;
  /** Indexes of the lines that name it: one for each section in GTA IV. */
  lines: number[];
}

/** A line with no animation makes no object, and takes no object number. */
export function classicCastRows(cut: ClassicCut): Row<ValuesOf<typeof CLASSIC.model>>[] {
  return rowsOf(cut, CLASSIC.model).filter((row) => row.values.animations.length > 0);
}

/** The object number of a cast line. The game makes an object of a row that is commented out, too. */
export function subjectAt(cut: ClassicCut, at: number, rowsAbove: number): number {
  return rowsAbove + cut.castComments.filter((comment) => comment.isRow && comment.at < at).length;
}

/** Files write `null` or a number where there is no face. */
export function faceNameOf(token: string | null): string | null {
  return token === null || /^(null|-?\d+)$/i.test(token) ? null : token;
}

function gta4Cast(scene: Gta4Scene): CastMember[] {
  const members = new Map<string, CastMember>();
  const counts: number[] = [];
  for (const { part, section, at, values } of rowsOfKind(scene, GTA4.models)) {
    const { subject } = values;
    const model = values.model.toLowerCase();
    // With the model in the key, a section that numbers its subjects differently hides no model.
    const key = `${part} ${subject} ${model}`;
    let member = members.get(key);
    if (!member) {
      const index = counts[part] ?? 0;
      counts[part] = index + 1;
      member = { part, index, subject, model, animations: [], inferred: false, lines: [] };
      members.set(key, member);
    }
    member.animations.push({ name: values.animation, section, faceName: faceNameOf(values.faceAnimation) });
    member.lines.push(at);
  }
  return [...members.values()];
}

function classicMember(index: number, model: string, animations: string[], lines: number[]): CastMember {
  return {
    part: 0,
    index,
    subject: index,
    model: model.toLowerCase(),
    animations: animations.map((name) => ({ name, section: null, faceName: null })),
    inferred: lines.length === 0,
    lines,
  };
}

export function scriptedCast({ cast }: SceneScript): CastMember[] {
  const faces = new Map(cast.map(({ headOf, animation }) => [headOf, animation]));
  return cast.map(({ modelId, model, animation, headOf }, index) => ({
    ...classicMember(index, model ?? animation ?? `model_${modelId}`, [], []),
    animations:
      animation && headOf === undefined
        ? [{ name: animation, section: null, faceName: faces.get(index) ?? null }]
        : [],
    inferred: model === null,
    headOf,
  }));
}

export function castOf(scene: Scene): CastMember[] {
  if (scene.format === 'gta4') return gta4Cast(scene);
  const { cut } = scene;
  if (cut) {
    return classicCastRows(cut).map(({ at, values }, index) => ({
      ...classicMember(index, values.model, values.animations, [at]),
      subject: subjectAt(cut, at, index),
    }));
  }
  if (scene.script?.cast.length) return scriptedCast(scene.script);
  const names = (scene.ifp?.animations ?? scene.storiesAnimations ?? [])
    .map(({ name }) => name)
    .filter(Boolean);
  return names.map((name, index) => classicMember(index, name, [name], []));
}
