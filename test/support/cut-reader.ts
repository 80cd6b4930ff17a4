// Reads a .cut straight from the format references. It shares no code with src, so each checks the other.

const isComment = (line) => /^\s*#/.test(line);
const CLASSIC_HEADING = /^(info|model|extracol|text|uncompress|motion|attach|remove|peffect)$/;

/** Each row as its tag, its words and where it stands, and the comments. */
export function readCut(text) {
  const [rows, comments] = [[], []];
  let [tag, part, section, sections] = [null, text.includes('[CUTSCENE_HEADER]') ? -1 : 0, null, 0];
  for (const whole of text.split('\0')[0].split(/\r?\n/)) {
    comments.push(...(whole.match(/#\w+/g) ?? []));
    const line = whole.replace(/\s#.*/, '').trim();
    if (!line || isComment(line)) continue;
    if (line === '[CUTSCENE_HEADER]') [part, sections] = [part + 1, 0];
    if (line === '[SECTION_START]') section = sections++;
    else if (line === '[SECTION_END]') section = null;
    else if (line === 'end' || line.startsWith('[/')) tag = null;
    else if (!tag && (CLASSIC_HEADING.test(line) || line.startsWith('['))) tag = line.replace(/\W/g, '');
    else rows.push({ tag, part, section, words: line.toLowerCase().split(/[\s,]+/) });
  }
  return { rows, comments };
}

export const rowsTagged = ({ rows }, ...tags) => rows.filter(({ tag }) => tags.includes(tag));

/** The model and the animation of the actor that has this number in a part, if one has. */
export function actorAt(cut, part, number) {
  const row =
    rowsTagged(cut, 'model')[number] ??
    rowsTagged(cut, 'MODELS').find((own) => own.part === part && Number(own.words[0]) === number);
  return row && { model: row.words[1], animation: row.words[2].replace(/_\d+$/, '') };
}
