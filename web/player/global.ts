import { createPlayer } from './player.js';

// The site loads this as a classic script, so it hands over what it has by a global.
Object.assign(window, { createPlayer });
