import { GAMES } from '../../core/game.js';
import type { Rule } from './rule.js';

/** A scene has a name for which the game has sound. */
export const noAudioTrack: Rule = {
  code: 'NO_AUDIO_TRACK',
  *check({ game, name }) {
    const { tracks } = GAMES[game];
    if (!tracks || tracks.has(name)) return;
    const finale =
      name === 'finale' ? ' Under this name it also cannot be skipped, and has no closing fade.' : '';
    const message = `The game has no audio track for the name "${name}", so the scene will play in silence.${finale}`;
    yield { severity: 'WARNING', message, about: name };
  },
};
