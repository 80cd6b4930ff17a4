import {
  except,
  integer,
  listOf,
  nameUpTo,
  spacedName,
  subjectFrom,
  vec3,
  wholeLine,
  worldPosition,
} from '../records/fields.js';
import type { RecordKind, Values } from '../records/record-kind.js';

export interface ClassicKind<V extends Values = Values> extends RecordKind<V> {
  /** The game follows a null pointer when a line of this section has fewer tokens. */
  crashesBelowTokens?: number;
}

const kind = <V extends Values>(description: ClassicKind<V>): ClassicKind<V> => description;
const gameName = nameUpTo(31);
// Alone on its line, such a word would close the section or open another.
const KEYWORDS = [
  'end',
  'info',
  'model',
  'extracol',
  'text',
  'uncompress',
  'motion',
  'attach',
  'remove',
  'peffect',
];
/** The game discards a cast row's first field, whatever it is. */
const discarded = { ...integer, read: (tokens: string[]): number => integer.read(tokens) ?? 1 };
const truncatedName = { ...spacedName, maxLength: 31 };

/** The sections of a San Andreas `.cut`, in the order that the game's own files use. */
export const CLASSIC = {
  info: kind({
    tag: 'info',
    noun: 'offset',
    prefix: ['offset'],
    fields: { position: worldPosition },
    separator: ' ',
    single: true,
    gameReads: {
      pattern: /^offset(\s+[^\s,f]+){3}(\s|,|f|$)/,
      otherwise:
        'The game wants "offset" in lower case at the start of the line, then numbers with only spaces between. It will place the scene wrongly.',
    },
  }),
  model: kind({
    tag: 'model',
    noun: 'cast member',
    fields: { number: discarded, model: gameName, animations: listOf(gameName) },
    separator: ', ',
    crashesBelowTokens: 2,
    limit: {
      name: 'animationPairs',
      max: 50,
      counts: 'model-animation pairs',
      weigh: ({ animations }) => animations.length,
    },
    gameReads: {
      pattern: /^(?!.*( #| \/\/))[ -\xff]*$/,
      otherwise:
        'The game splits this line at commas and spaces only, and knows no comments. It will load the wrong names.',
    },
  }),
  extracol: kind({
    tag: 'extracol',
    noun: 'extra colour',
    fields: { colour: integer },
    separator: ',',
    single: true,
  }),
  text: kind({
    tag: 'text',
    noun: 'subtitle',
    fields: { startMs: integer, durationMs: integer, key: nameUpTo(7) },
    separator: ',',
    limit: { name: 'subtitles', max: 64, counts: 'subtitles' },
    gameReads: {
      pattern: /^\s*([^\s,]+,\s*){2}[^\s,]+(\s|$)/,
      otherwise:
        'The game wants one comma straight after each time, and none after the key. It will show the wrong subtitle, or none.',
    },
  }),
  uncompress: kind({
    tag: 'uncompress',
    noun: 'uncompressed animation',
    fields: { animation: except(KEYWORDS, gameName) },
    separator: ',',
    crashesBelowTokens: 1,
    limit: { name: 'uncompressed', max: 7, counts: 'uncompressed animations' },
    gameReads: {
      pattern: /^[ ,]*[^\s,]+([ ,]|$)/,
      otherwise:
        'The game takes the tab as part of the name, so it will compress the animation all the same.',
    },
  }),
  motion: kind({
    tag: 'motion',
    noun: 'motion line',
    fields: { text: except(KEYWORDS, wholeLine) },
    token: /\S(.*\S)?/g,
    separator: '',
  }),
  attach: kind({
    tag: 'attach',
    noun: 'attachment',
    fields: { parent: subjectFrom(0), child: subjectFrom(0), boneId: integer },
    separator: ',',
    limit: { name: 'attachments', max: 50, counts: 'attachments' },
    gameReads: {
      pattern: /^\s*([^\s,]+,\s*){2}[^\s,]/,
      otherwise: 'The game wants one comma straight after each number. It will attach the wrong objects.',
    },
  }),
  remove: kind({
    tag: 'remove',
    noun: 'object removal',
    fields: { position: worldPosition, model: gameName },
    mistakenOrder: ['model', 'position'],
    separator: ',',
    limit: { name: 'objectRemovals', max: 50, counts: 'object removals' },
    gameReads: {
      pattern: /^\s*([-+.\deE]+,\s*){3}[^\s,]+(\s|$)/,
      otherwise: 'The game wants X,Y,Z,name, with the name last and one comma each. It will hide nothing.',
    },
  }),
  peffect: kind({
    tag: 'peffect',
    noun: 'particle effect',
    fields: {
      name: truncatedName,
      startMs: integer,
      durationMs: integer,
      object: subjectFrom(1),
      bone: truncatedName,
      position: vec3,
      direction: vec3,
    },
    token: /[^\s,]([^,]*[^\s,])?/g,
    separator: ',',
    crashesBelowTokens: 11,
    limit: { name: 'particleEffects', max: 8, counts: 'particle effects' },
    gameReads: {
      pattern: /^[^\s,]([^,]*[^\s,])?,+([^,]+,+){3}(\s*\d+\s*|[^\s,]([^,]*[^\s,])?),/,
      otherwise: 'The game keeps the spaces around the effect and part names, so it will not find them.',
    },
  }),
};

export const CLASSIC_KINDS: readonly ClassicKind[] = Object.values(CLASSIC);
