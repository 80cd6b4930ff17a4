import { gta4Parts, type Rule } from './rule.js';

/** A GTA IV file has from 1 to 15 sections, and each part has one. */
export const sectionCount: Rule = {
  code: 'SECTION_COUNT',
  *check(scene, { limits: { sections: max = Infinity } }) {
    if (scene.format !== 'gta4') return;
    const parts = gta4Parts(scene);
    const sections = parts.flatMap((part) => part.sections);
    if (sections.length === 0) {
      yield {
        severity: 'ERROR',
        message: 'The file has no section, so the game has nothing to play.',
        role: 'cut',
      };
      return;
    }
    if (sections.length > max) {
      const message = `The file has ${sections.length} sections; the wiki gives the game's limit as ${max}.`;
      yield {
        severity: 'STRICT',
        message,
        role: 'cut',
        at: sections[max]?.open,
        about: 'limit',
        weight: sections.length - max,
      };
    }
    for (const { open } of parts.filter((part) => part.sections.length === 0)) {
      const message = 'This part has no section, so the game has nothing to play in it.';
      yield { severity: 'STRICT', message, role: 'cut', at: open, about: 'part' };
    }
  },
};
