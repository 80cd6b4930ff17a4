import type { Section } from '../../formats/gta4-cut/document.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOf } from '../../formats/records/scope.js';
import { faceNameOf } from '../cast.js';
import { playedWads } from '../played-wads.js';
import type { Rule } from './rule.js';

function clipsNamedIn(section: Section): { name: string | null | undefined; at: number }[] {
  return [
    ...[...rowsOf(section, GTA4.camera), ...rowsOf(section, GTA4.lights)].map(({ values, at }) => ({
      name: values.name,
      at,
    })),
    ...rowsOf(section, GTA4.models).flatMap(({ values, at }) =>
      [values.animation, faceNameOf(values.faceAnimation)].map((name) => ({ name, at })),
    ),
    ...rowsOf(section, GTA4.effects).map(({ values, at }) => ({ name: values.name.split(':')[1], at })),
  ];
}

/** Every clip that a section names is in its `.wad`, where that is at hand. */
export const clipMissing: Rule = {
  code: 'CLIP_MISSING',
  *check(scene, context) {
    for (const { section, fileName, clips } of playedWads(scene, context)) {
      const held = new Set(clips.map(({ name }) => name));
      for (const { name, at } of clipsNamedIn(section)) {
        if (!name || held.has(name.toLowerCase())) continue;
        const message = `${fileName} has no clip "${name}". The game will have no animation for it.`;
        yield { severity: 'WARNING', message, role: 'cut', at, about: name };
      }
    }
  },
};
