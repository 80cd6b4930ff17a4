import { castOf, type CastMember } from '../cast.js';
import type { Scene } from '../scene.js';
import { partScope, pick, type RecordRef } from './target.js';

export function castMemberAt(scene: Scene, { part, index }: RecordRef): CastMember {
  partScope(scene, { part });
  const members = castOf(scene).filter((member) => member.part === (part ?? 0));
  return pick(members, index, 'cast member', 'index');
}
