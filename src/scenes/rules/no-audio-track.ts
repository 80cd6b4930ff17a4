import { GAMES } from '../../core/game.js';
import type { Rule } from './rule.js';

/** A scene has a name for which the game has sound. */
export const noAudioTrack: Rule = {
  code: 'NO_AUDIO_TRACK',
  *check({ game, name }) {
    const { tracks, cut, spareSceneNames = [] } = GAMES[game];
    // With no .cut, a new name plays only in a script of its maker's, which may bring sound of its own.
    if (!tracks || !cut || tracks.has(name)) return;
    const finale =
      name === 'finale' ? ' Under this name it also cannot be skipped, and has no closing fade.' : '';
    const message = `The game has no audio track for the name "${name}", so the scene will play in silence.${finale} To give it sound, use a spare name that has a track (${spareSceneNames.join(', ')}), or import a track for the mod's own script to play.`;
    yield { severity: 'WARNING', message, about: name };
  },
};
