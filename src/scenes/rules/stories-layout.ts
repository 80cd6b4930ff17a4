import { GAMES } from '../../core/game.js';
import type { SceneRole } from '../scene-file.js';
import { fileOf, hasReadOnlyCut, type Scene } from '../scene.js';
import type { Rule } from './rule.js';

/** The scene's files that are in a form of the Stories games, and whether each could be read. */
function storiesFiles(scene: Scene): { role: SceneRole; isRead: boolean }[] {
  const files = [
    ...(hasReadOnlyCut(scene) ? [{ role: 'cut', isRead: scene.cut !== undefined } as const] : []),
    { role: 'cam', isRead: scene.storiesCameraMs != null } as const,
    { role: 'anim', isRead: scene.storiesAnimations != null } as const,
  ];
  return files.filter(({ role }) => fileOf(scene, role));
}

/** A scene says when it was read by a layout that no real file has confirmed. */
export const storiesUnconfirmed: Rule = {
  code: 'STORIES_UNCONFIRMED',
  *check(scene) {
    const read = storiesFiles(scene).filter(({ isRead }) => isRead);
    if (!read[0]) return;
    const message = `Its ${read.map(({ role }) => `.${role}`).join(', ')} was read as a file of ${GAMES[scene.game].title}. No real file has confirmed that format, so the values may be wrong.`;
    yield { severity: 'WARNING', message, role: read[0].role };
  },
};

/** A file of the Stories games fits its supposed layout. */
export const storiesNotRead: Rule = {
  code: 'STORIES_NOT_READ',
  *check(scene) {
    const message =
      'It is not laid out as such a file is thought to be, so it is kept unchanged and is not read.';
    for (const { role, isRead } of storiesFiles(scene))
      if (!isRead) yield { severity: 'WARNING', message, role };
  },
};
