import type { Code } from '../../src/core/codes/index.js';
import { type Fault, listWithRemedies, type Remedies } from '../../src/core/remedy.js';

const FONT = 'Choose its font under “Fonts” on the mod’s page.';
const UNIT = 'The unit is set under “The numbers count”.';

const REMEDIES: Remedies = {
  'AMBIGUOUS game': 'Make the mod on the editor’s first page, and add the files there.',
  CAMERA_SHIFTED: 'To prevent that, tick “Keep the file’s clock”.',
  CHARACTER_NOT_IN_FONT:
    'If your translation has a font of its own, choose it under “Fonts” on the mod’s page.',
  GAME_CONFLICT: 'Choose between the two on the mod’s page.',
  GLTF_FILE: 'Open its scene, and give it to “Import from Blender…”.',
  HOME_GUESSED: 'To choose a mod, add the files on that mod’s page.',
  LINES_FILE: 'Lines are brought in with “Upload lines” on the mod’s page.',
  NOTES_FILE: 'Only the command "cutscenes notes import" reads those.',
  OTHER_LANGUAGE: FONT,
  RANGE_OUTSIDE_SET: UNIT,
  SEVERAL_CAMERAS: 'Or type the name of one here.',
  SOUND_FILE: 'Open its scene, and drop it there.',
  UNKNOWN_ENCODING: 'Or add it again, and choose its encoding.',
  UNKNOWN_FONT: FONT,
  X_DOUBTFUL_UNIT: UNIT,
  X_RATE_ASSUMED: 'You can type another speed under “Keys a second”.',
};

/** The server words these for programs, or for whoever started it. The last is Apollo's. */
const OWN_WORDS: Partial<Record<Code | 'BAD_USER_INPUT', string>> = {
  CATALOG_CORRUPT: 'The catalog file is damaged. Restore a backup, or import into a new catalog.',
  CATALOG_READ_ONLY: 'The catalog file is read-only. Make it and its folder writable.',
  FILES_NOT_SHARED: 'This server does not hand out files.',
  NOT_A_CATALOG: 'The file that the server has open is not a catalog.',
  READ_ONLY: 'This server is read-only, so nothing can be changed here.',
  UNAUTHENTICATED: 'This server takes changes only with its token.',
  BAD_USER_INPUT: 'That value cannot be stored here.',
};

/** A line for each fault, with the control that mends it. */
export function forBrowser(...faults: readonly Fault[]): string {
  return listWithRemedies(
    REMEDIES,
    faults.map((fault) => ({ ...fault, message: OWN_WORDS[fault.code as Code] ?? fault.message })),
  );
}
