import type { ValueDifference } from '../scenes/compare/difference.js';

const NOTE_NOUNS: Partial<Record<string, string>> = {
  SCENE_DESCRIPTION: 'description',
  SCENE_MISSION: 'mission',
  SCENE_AREA: 'area',
  MODEL_CHARACTER: 'character',
  MODEL_DESCRIPTION: 'description',
  LINE_SPEAKER: 'speaker',
};

/** What a value is about, such as "intro1a, description" or "the font map of american". */
export function valueSubjectOf({ field, subject }: Pick<ValueDifference, 'field' | 'subject'>): string {
  if (field === 'FONT') return `the font map of ${subject}`;
  if (field === 'LIMIT') return `the limit ${subject}`;
  const noun = NOTE_NOUNS[field];
  return noun ? `${field === 'LINE_SPEAKER' ? subject.toUpperCase() : subject}, ${noun}` : subject;
}

function valueInWords(field: string, value: string): string {
  if (field === 'LIMIT' || field === 'SCENE_AREA') return value;
  return field === 'FONT' && value.includes('=') ? 'a table of letters' : JSON.stringify(value);
}

export function describeValueEdit(edit: ValueDifference): string[] {
  const { field, subject, before, after } = edit;
  if (field === 'ENTRY' || field === 'LISTED')
    return [`${subject}: ${after ? 'listed' : 'taken off the list'}`];
  if (field === 'COLLECTION') return [after ? (subject === 'created' ? 'created' : 'restored') : 'removed'];
  const was = before ? `, was ${valueInWords(field, before)}` : '';
  return [`${valueSubjectOf(edit)}: ${after ? valueInWords(field, after) : 'cleared'}${was}`];
}
