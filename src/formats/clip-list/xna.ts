import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../core/input-error.js';
import { quote } from '../x/names.js';
import { type ClipList, type ListedClip, numberOf, refuseTooManyClips } from './clip.js';

const MAX_TAGS = 20_000;

const named = (parent: XmlElement, name: string): XmlElement[] =>
  parent.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && child.name.toLowerCase() === name,
  );

const textOf = (parent: XmlElement, name: string): string => named(parent, name)[0]?.text.trim() ?? '';

function rootOf(text: string): XmlElement | null {
  if (text.split('<', MAX_TAGS + 1).length > MAX_TAGS)
    throw new InputError('TOO_LARGE', `A clip list can have ${MAX_TAGS.toLocaleString('en')} tags at most.`);
  try {
    // A declaration must come first, which a pasted one seldom does.
    return parseXml(
      text.replace(/<\?xml[^>\n]{0,100}>/, (found) => ' '.repeat(found.length)),
      { includeOffsets: true },
    ).root;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('TOO_LARGE', 'The XML is nested too deeply.');
    if (!(error instanceof XmlError)) throw error;
    const fault = error.message.split(' (line')[0];
    throw new InputError('BAD_CLIP_LIST', `The list is not valid XML: ${fault}.`, { line: error.line });
  }
}

/** XNA Animation Component's form: an `animation` holds an `animationsubset` for each clip. */
export function readXnaClips(text: string): ClipList {
  const root = rootOf(text);
  const lineOf = ({ start }: XmlElement): number => text.slice(0, start).split(/\r*\n|\r/).length;
  const [animation, second] = (root ? [root, ...named(root, 'animation')] : []).filter(
    (element) => named(element, 'animationsubset').length > 0,
  );
  if (!animation) return { clips: [] };
  if (second) {
    const message = 'A second <animation> starts here. Split one set at a time, each by a list of its own.';
    throw new InputError('BAD_CLIP_LIST', message, { line: lineOf(second) });
  }
  const subsets = named(animation, 'animationsubset');
  refuseTooManyClips(subsets.length);
  const clips = subsets.map((subset): ListedClip => {
    const [name, line] = [textOf(subset, 'name'), lineOf(subset)];
    const [from, to] = [numberOf(textOf(subset, 'startframe')), numberOf(textOf(subset, 'endframe'))];
    if (name && from !== null && to !== null) return { name, from, to, line };
    const message = `The subset ${quote(name || null)} needs a <name>, and a whole <startframe> and <endframe>.`;
    throw new InputError('BAD_CLIP_LIST', message, { line });
  });
  return { clips, unit: 'FRAME', fps: Number(textOf(animation, 'tickspersecond')) || undefined };
}
