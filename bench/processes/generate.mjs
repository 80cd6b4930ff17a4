// Usage: generate.mjs FOLDER COPIES ARCHIVE_BYTES
import { writeGames } from '../game/write-game.mjs';

const [folder, copies, archiveBytes] = process.argv.slice(2);
writeGames(folder, { copies: Number(copies), archiveBytes: Number(archiveBytes) });
