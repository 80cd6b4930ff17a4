// The server words its messages for commands and programs. Here they get the editor's controls instead.

const FONT_MAP = 'on the mod’s page';

const REWORDINGS: [RegExp, string][] = [
  [/^Variable \S+ got invalid value (.*?)( at \S+)?; .*/s, '$1 cannot be stored here.'],
  [/, or name its code page with --encoding[^.]*/, ', or add it again and choose its encoding'],
  [/Give another speed with --fps/, 'Give the file another speed on its page'],
  [/To keep both, import this one with --into NAME/, 'To keep both, add this one to a mod'],
  [/Choose another collection with --into/, 'To choose, add it on a mod’s page'],
  [/Name a mod for this source with --into/, 'Add this source on a mod’s page'],
  [/, with --game or \S+: .*/, ': make it on the editor’s first page, and add the files there.'],
  [/, or give --language/, ', with one of these'],
  [/With --font \w+=/, 'With the font map '],
  [/with --font \w+=MAP|with --font or fontSet/, FONT_MAP],
  [/, as with --font [^\s.]+/, ` ${FONT_MAP}`],
  [/, as with --ship [^\s.]+/, ''],
  [/undo this, and import it with --into [\w-]+/, 'choose that above'],
  [
    /(It is a (?:sheet of lines|subtitle file)\.) Bring it in with \S+\./,
    '$1 Give it to “Upload lines” on the mod’s page.',
  ],
  [/Or name one, with --camera/, 'Or name one here'],
  [/give --keep-clock, or tick that[^.]*/, 'tick the box below'],
  [/: --unit frame from 0, or --unit key from 1/, ' in the menu'],
  [/Import the mod, export it with --as mod, and/, 'Add the mod to the editor, download it, and'],
  [/, which sceneRestore brings back/, ', which the mod’s page can restore'],
  [/sceneRestore brings it back/, 'The mod’s page can restore it'],
  [/ first with sceneDelete/, ' first, under Scene'],
  [/ with sceneCreate/, ' with “New scene”'],
  [/ with castUpdate/, ' under Cast'],
  [/Name the subtitle by ofKey or by index, and not by both/, 'Give either the line’s key or its index'],
  [
    /^It is at revision \d+, not \d+: .*/,
    'Someone has changed it meanwhile. Look at it again, and then retry.',
  ],
  [/^Mutations need the header.*/s, 'This server takes changes only with its token.'],
  [/Its languages: none\./, 'To store words, add the game’s text folder on the editor’s first page.'],
  [/\bcollections\b/g, 'games and mods'],
  [/\bcollection\b/g, 'game or mod'],
];

/** A command's option, or one of the API's mutations. */
const NOT_HERE =
  /(^|\s)--[a-z]|\b(scene|text|font|lines|collection|animation(Set|File)?)(Create|Delete|Drop|Edit|LimitsSet|Restore|Revert|Set|Settle)\b/;

// Private-use characters stand in for quotations, which are the user's own text.
const QUOTATION = /"[^"\n]*"/g;
const STAND_IN = /\uE000(\d+)\uE001/g;

export function forBrowser(message: string): string {
  const quotations: string[] = [];
  const bare = message.replace(QUOTATION, (text) => `\uE000${quotations.push(text) - 1}\uE001`);
  const reworded = REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), bare);
  // The first sentence names the cause. Advice that has no control here is left out.
  const [cause = '', ...advice] = reworded.split(/(?<=\.) (?=[A-Za-z-])/);
  return [cause.replace(/; [^;]* --[a-z].*/, '.'), ...advice.filter((sentence) => !NOT_HERE.test(sentence))]
    .join(' ')
    .replace(STAND_IN, (all, index: string) => quotations[Number(index)] ?? all);
}
