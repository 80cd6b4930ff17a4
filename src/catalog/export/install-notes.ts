const UNTRIED =
  'These files follow the documented formats, but have not been tried in a running game. Keep a backup.';

const note = (...paragraphs: string[]): string => `${paragraphs.join('\n\n')}\n`.replaceAll('\n', '\r\n');
const listed = (names: readonly string[]): string => names.join(', ') || 'none';

export function sanAndreasNote(name: string, changed: readonly string[]): string {
  return note(
    `${name}: a cutscene mod for GTA San Andreas`,
    'Install Mod Loader, then copy the "modloader" folder into the game\'s folder.\n' +
      `To uninstall, delete modloader\\${name}.`,
    'The archive holds every cutscene, because a partial one would hide the rest. So only one mod\n' +
      'with a cuts.img can be active at a time. Do not unpack it: a loose camera .dat crashes the game.',
    `Changed files: ${listed(changed)}`,
    UNTRIED,
  );
}

export function gta4Note(name: string, episodeFolder: string, changed: readonly string[]): string {
  return note(
    `${name}: a cutscene mod for GTA IV`,
    'Install FusionFix, then copy the "update" folder into the game\'s folder.\n' +
      'This route is untried in the game: FusionFix loads such archives, but whether a .cut in one\n' +
      "replaces the game's own is not known. If nothing changes, take one of the two others. For those,\n" +
      `get the .cut files with "cutscenes export --as files", or by opening ${name}.img in OpenIV.`,
    `1. FusionFix's loose folder: put the .cut files in a folder named update\\${episodeFolder}pc\\anim\\cuts.img\n` +
      '   and set LoadIMG=1 under [FILELOADER] in its settings.\n' +
      `2. OpenIV: replace the .cut files inside ${episodeFolder}pc\\anim\\cuts.img.`,
    `A .gxt file, if there is one, replaces the one in ${episodeFolder}common\\text.`,
    `Changed files: ${listed(changed)}`,
    UNTRIED,
  );
}
