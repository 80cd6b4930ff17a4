import type { Diagnostic } from '../../core/diagnostic.js';
import { type Game, GAMES } from '../../core/game.js';
import type { PlayedScene } from '../../formats/cleo/scene-player.js';
import type { ShippedSound } from './mod-sound.js';

const DEMO_NOTICE =
  'DO NOT INSTALL THIS. It was made on the demo, to learn with. Its archive would hide all the cutscenes of a\nreal game, which has neither its models nor its map. Import your own game, and make the mod on that.';
const UNTRIED =
  'These files follow the documented formats, but have not been tried in a running game. Keep a backup.';

const note = (...paragraphs: string[]): string => `${paragraphs.join('\n\n')}\n`.replaceAll('\n', '\r\n');
/** What an install note tells of one mod. */
export interface NoteFacts {
  name: string;
  game: Game;
  sound: Pick<ShippedSound, 'looseTracks' | 'hasTrackIndex'>;
  hasScript: boolean;
  changed: readonly string[];
  removed: readonly string[];
  /** Those that its own script plays. */
  tried: readonly PlayedScene[];
  isOfDemo: boolean;
  /** Those of which it ships the GXT. */
  languages: readonly string[];
  /** Those that go out under the name of one of the game's. */
  shippedAs: ReadonlyMap<string, string>;
  /** Languages whose letters the game's own font lacks. */
  fontLanguages: readonly string[];
  diagnostics: readonly Diagnostic[];
}

const oneLine = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function closing({ changed, removed, shippedAs, fontLanguages, diagnostics }: NoteFacts): string[] {
  const font = `The ${fontLanguages.join(' and ')} text needs a font with its letters. This mod has none, so you must supply the font's texture yourself.`;
  const faults = diagnostics.map(({ file, line, code, message }) =>
    oneLine(`- ${file ? `${file}${line ? `:${line}` : ''}: ` : ''}${message} (${code})`),
  );
  return [
    oneLine(`Changed files: ${changed.join(', ') || 'none'}`),
    ...(removed.length > 0 ? [oneLine(`Scenes taken out: ${removed.join(', ')}`)] : []),
    ...Array.from(shippedAs, ([own, shipped]) =>
      oneLine(`The ${own} text is in ${shipped}.gxt. To see it, choose that language in the game.`),
    ),
    ...(fontLanguages.length > 0 ? [font] : []),
    ...(faults.length > 0 ? [['Warnings:', ...faults].join('\n')] : []),
    UNTRIED,
  ];
}

function archiveParagraph({ diagnostics }: NoteFacts): string {
  const isWhole = diagnostics.every(({ code }) => code !== 'SCENES_MISSING');
  const holds = isWhole
    ? "The archive holds the game's other cutscenes too, because a partial one would hide them."
    : "The archive lacks some of the game's cutscenes, and hides them: see the warnings below.";
  return `${holds}\nOnly one mod with a cuts.img can be active at a time. Do not unpack it: Mod Loader does not load loose cutscene files.`;
}

function textParagraph({ languages }: NoteFacts): string {
  const files = languages.map((language) => `${language}.gxt`).join(' or ');
  return `Mod Loader keeps only one file of each name, so no other active mod may have ${files}.\nTo use two such mods together, merge them with "cutscenes merge".`;
}

export function tryParagraph(scenes: readonly PlayedScene[]): string {
  return [
    'To see a scene in the game, install CLEO 4 or later. Then, on foot and outside a mission, type its word:',
    ...scenes.map(({ word, name }) => oneLine(`  ${word}  ${name}`)),
    'The script that does this has never run in a game. Save your game before you try it.',
  ].join('\n');
}

function soundParagraphs({ name, sound: { looseTracks, hasTrackIndex } }: NoteFacts): string[] {
  const copies = looseTracks.map((path) => oneLine(`   modloader/${name}/${path}`.replaceAll('/', '\\')));
  const loose = [
    "Mod Loader does not load this game's sound. Keep a copy of the game's own files of these names, and then copy\nthese into the game's \"audio\" folder. To uninstall, put the game's own back.",
    ...copies,
  ];
  const packed =
    'Its sound comes with a TrakLkup.dat, and the game uses only one. So this mod conflicts with radio mods, and with\nany other mod that has that file: only one of them can be active at a time.';
  return [...(copies.length > 0 ? [loose.join('\n')] : []), ...(hasTrackIndex ? [packed] : [])];
}

export function modLoaderNote(facts: NoteFacts, hasArchive: boolean): string {
  const { name, game, hasScript } = facts;
  return note(
    `${name}: a cutscene mod for ${GAMES[game].title.replace(/^(?!GTA)/, 'GTA ')}`,
    ...(facts.isOfDemo && hasArchive ? [DEMO_NOTICE] : []),
    'Install Mod Loader, then copy the "modloader" folder into the game\'s folder.\n' +
      `To uninstall, delete modloader\\${name}.`,
    ...(facts.tried.length > 0 ? [tryParagraph(facts.tried)] : []),
    ...(hasArchive ? [archiveParagraph(facts)] : []),
    ...(facts.languages.length > 0 ? [textParagraph(facts)] : []),
    ...(hasScript ? ['It has a main.scm, and only one mod with a main.scm can be active at a time.'] : []),
    ...soundParagraphs(facts),
    ...(hasArchive || facts.languages.length > 0
      ? []
      : ['It has no cuts.img and no GXT, so it can be active beside a mod that has them.']),
    ...closing(facts),
  );
}

export function gta4Note(facts: NoteFacts, episodeFolder: string): string {
  const { name } = facts;
  return note(
    `${name}: a cutscene mod for GTA IV`,
    'Install FusionFix, then copy the "update" folder into the game\'s folder.\n' +
      'This route is untried in the game: FusionFix loads such archives, but whether a .cut in one\n' +
      "replaces the game's own is not known. If nothing changes, use one of the two ways below. For those,\n" +
      `get the .cut files with "cutscenes export --as files", or by opening ${name}.img in OpenIV.`,
    `1. FusionFix's loose folder: put the .cut files in a folder named update\\${episodeFolder}pc\\anim\\cuts.img\n` +
      '   and add these two lines at the end of plugins\\GTAIV.EFLC.FusionFix.ini, which comes without them:\n' +
      '     [FILELOADER]\n     LoadIMG=1\n' +
      `2. OpenIV: replace the .cut files inside ${episodeFolder}pc\\anim\\cuts.img.`,
    `A .gxt file, if there is one, replaces the one in ${episodeFolder}common\\text.`,
    ...closing(facts),
  );
}
