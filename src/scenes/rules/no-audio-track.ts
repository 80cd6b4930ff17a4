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
    const message = `The game has no audio track for the name "${name}", so only the mod's own script can play one with it.${finale} For the game itself to play a track, use a spare name (${spareSceneNames.join(', ')}).`;
    yield { severity: 'WARNING', message, about: name };
  },
};
