import { mat4 } from 'gl-matrix';
import type { Texture, Triple } from '../../animation/model/model.js';
import { textureOf } from '../../animation/model/from-dff.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import type { Effect, Emitter } from '../../formats/map/effects.js';
import { valuesOf } from '../../formats/records/scope.js';
import type { TxdTexture } from '../../formats/renderware/txd.js';
import type { ClassicScene } from '../../scenes/scene.js';
import type { Span } from '../../scenes/timeline.js';
import { atMost } from '../gaps.js';
import { poseActor } from '../poses.js';
import type { Actor, Gap, Stage } from '../stage.js';
import { tripleOf } from '../view.js';
import { effectMatrix, type Particle, particlesAt } from './particles.js';
import { LIMITS } from '../../core/limits.js';

/** What `effects.fxp` and its dictionary hold. */
export interface EffectFiles {
  effects: Effect[];
  textures: TxdTexture[];
}

/** A `peffect` row. Its position and direction are in the world, or else relative to its attachment. */
export interface StageEffect extends Span {
  effect: Effect;
  attachment: Actor['attachment'];
  position: Triple;
  direction: Triple;
}

export interface StageEffects {
  rows: StageEffect[];
  textures: ReadonlyMap<string, Texture>;
}

/** A row names a skinned model's bone by its id, and any other's by its name. */
function attachmentOf(actors: readonly Actor[], object: number, part: string): Actor['attachment'] {
  const actor = actors.findIndex(({ index }) => index === object - 1);
  const bones = actors[actor]?.model.bones;
  const bone = bones?.findIndex(({ id, name }) =>
    id === null ? name.toLowerCase() === part.toLowerCase() : id === parseInt(part),
  );
  return bone === undefined ? null : { actor, bone: Math.max(0, bone) };
}

export function effectsOf(
  { cut }: ClassicScene,
  castSize: number,
  actors: readonly Actor[],
  files: EffectFiles,
  gaps: Gap[],
): StageEffects {
  const named = atMost(
    LIMITS.stageEffects,
    cut ? valuesOf(cut, CLASSIC.peffect) : [],
    ({ name }) => name,
    gaps,
  );
  const rows = named.flatMap(
    ({ name, startMs, durationMs, object, bone, position, direction }): StageEffect[] => {
      const effect = files.effects.find((own) => own.name.toLowerCase() === name.toLowerCase());
      const attachment = attachmentOf(actors, object, bone);
      const lacksCarrier = !attachment && object >= 1 && object <= castSize;
      if (!effect || lacksCarrier) return (gaps.push({ kind: 'EFFECT', name }), []);
      const span = { startMs, durationMs: durationMs < 0 ? Infinity : durationMs };
      return [{ ...span, effect, attachment, position: tripleOf(position), direction: tripleOf(direction) }];
    },
  );
  const textures = new Map<string, Texture>();
  for (const { texture: name } of rows.flatMap(({ effect }) => effect.emitters)) {
    const stored = files.textures.find((own) => own.name.toLowerCase() === name);
    if (stored) textures.set(name, textureOf(stored));
    else gaps.push({ kind: 'TEXTURE', name });
  }
  return { rows, textures };
}

/** The particles of one of a row's emitters, in the world. */
export function particlesOf(stage: Stage, row: StageEffect, emitter: Emitter, timeMs: number): Particle[] {
  const { effect, attachment, startMs } = row;
  const own = effectMatrix(row.position, row.direction);
  const carrier = attachment && stage.actors[attachment.actor];
  const placeAt = (seconds: number): mat4 => {
    const pose = carrier && poseActor(stage, carrier, startMs + 1000 * seconds);
    return pose ? mat4.multiply([], pose.bones[attachment.bone] ?? pose.origin, own) : own;
  };
  return particlesAt({ effect, until: row.durationMs / 1000, placeAt }, emitter, (timeMs - startMs) / 1000);
}
