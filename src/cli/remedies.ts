import type { Remedies } from '../core/remedy.js';

const FONT = 'Name its font map with --font LANGUAGE=MAP, such as --font american=sanltd.';

export const REMEDIES: Remedies = {
  'AMBIGUOUS collection': 'You can also name it with --collection.',
  'AMBIGUOUS game': 'Name one with --game.',
  'AMBIGUOUS language': 'You can also name one with --language.',
  ARCHIVE_ENCRYPTED: 'Give the key with --key FILE.',
  CAMERA_SHIFTED: "To keep the file's clock, add --keep-clock.",
  CELLS_LEFT: 'To bring in every cell, add --all-cells.',
  CHARACTER_NOT_IN_FONT:
    'If your translation has a font of its own, name its map with --font, such as --font american=sanltd.',
  DESCRIPTION_KEPT: 'To replace them, import with --force.',
  FILE_EXISTS: 'Add --force to replace it.',
  FILES_KEPT: 'To take one out, use "cutscenes remove MOD/FILE".',
  GAME_CONFLICT: 'Choose between the two with "cutscenes settle MOD".',
  GLTF_FILE: 'Bring it into a scene with "cutscenes camera import" or "cutscenes actors import".',
  GLTF_OUTDATED: "To take the file's version instead, add --overwrite-edits.",
  HOME_GUESSED: 'You can name the game or mod with --into NAME.',
  IMPORT_CONFLICT: "Add --overwrite-edits to take the files' version, or --keep-edits to keep the catalog's.",
  LANGUAGE_NOT_LOADED:
    'Name the two with --ship, such as --ship portuguese=american. If the game is patched to load yours, name it on both sides.',
  LINES_FILE: 'Lines are brought in with "cutscenes lines import".',
  LOOSE_IN_MOD_LOADER: 'To make one, import the mod and export it with --as mod.',
  MOD_IN_GAME: "To take it as the game's own, import with --overwrite-edits.",
  NOT_A_MOD: 'To make a mod, import its files with --into NAME.',
  'NOT_FOUND as': 'To try it in place of another model, name that one with --as.',
  NOTES_FILE: 'Bring it in with "cutscenes notes import".',
  OTHER_LANGUAGE: FONT,
  PATHS_NOT_KEPT: 'Import them with --into NAME.',
  RANGE_OUTSIDE_SET: 'The options for this are --unit (key, frame or tick) and --clamp.',
  SEVERAL_CAMERAS: 'Or name one with --camera.',
  SOUND_FILE: 'Give it to a scene with "cutscenes sound import".',
  'TOO_LARGE fps': 'Give a lower --fps.',
  UNKNOWN_ENCODING: 'Or name its code page with --encoding, such as windows-1252.',
  UNKNOWN_FONT: FONT,
  X_DOUBTFUL_UNIT: 'Add --unit frame to count from 0, or --unit key to count from 1.',
  X_RATE_ASSUMED: 'Give another speed with --fps.',
};
