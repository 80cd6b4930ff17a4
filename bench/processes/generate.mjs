// Usage: generate.mjs FOLDER OPTIONS_AS_JSON
import { writeMap } from '../game/map.mjs';
import { writeGames, writeWads } from '../game/write-game.mjs';

const [folder, options] = [process.argv[2], JSON.parse(process.argv[3])];
(options.isWads ? writeWads : options.isMap ? writeMap : writeGames)(folder, options);
