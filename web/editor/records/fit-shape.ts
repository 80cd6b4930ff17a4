import { castOf, type CastMember } from '../../../src/scenes/cast.js';
import type { Editor } from '../workspace/editor.js';
import type { EditName } from './edit-list.js';
import { labelOf, type Choice, type Shape } from './shapes.js';

// The form chooses these itself, or has no use for them.
const NOT_TYPED = ['part', 'section', 'onSceneClock'];
const COMPONENTS = 'head, upper body, lower body, suse, hands, feet, jacket, hair, sus2, teeth, face';
const ANCHORS = 'head, eyes, ears, mouth, left hand, right hand, left wrist, right wrist, hip';

const choice = (value: number, label: string): Choice => ({ name: String(value), label });
const numbered = (names: string): Choice[] => names.split(', ').map((name, at) => choice(at, labelOf(name)));

/** The numbers that stand for something with a name, by the field that takes them. */
function menusOf({ scene, shots }: Editor, edit: EditName, part: number): Partial<Record<string, Choice[]>> {
  const members = castOf(scene).filter((member) => member.part === part);
  const cast = (numberOf: (member: CastMember) => number): Choice[] =>
    members.map((member) => choice(numberOf(member), `${member.model} (${numberOf(member)})`));
  const subjects = cast(({ subject }) => subject);
  return {
    subject: edit === 'effectsSet' ? [choice(-1, 'None'), ...subjects] : subjects,
    parent: subjects,
    child: subjects,
    object: [choice(0, 'None'), ...cast(({ subject }) => subject + 1)],
    index: edit === 'castUpdate' || edit === 'castRemove' ? cast(({ index }) => index) : undefined,
    shot: shots.map((_, shot) => choice(shot, `Shot ${shot + 1}`)),
    component: numbered(COMPONENTS),
    anchor: numbered(ANCHORS),
  };
}

/** An edit's input as one scene needs it: without the other game's fields, and with menus in place of numbers. */
export function fittedShape(shape: Shape, editor: Editor, part: number): Shape {
  const menus = menusOf(editor, shape.name as EditName, part);
  const applies = ({ name, description }: Shape): boolean =>
    !NOT_TYPED.includes(name) && (editor.scene.format === 'gta4' || !description.startsWith('GTA IV only'));
  const fit = (own: Shape): Shape => ({
    ...own,
    choices: own.scalar === 'Int' ? menus[own.name] : own.choices,
    fields: own.fields?.filter(applies).map(fit),
    item: own.item && fit(own.item),
  });
  return { ...fit(shape), description: plainly(shape.description) };
}

function plainly(description: string): string {
  const words = description.replace(/^(Classic|GTA IV): /, '').replaceAll('`', '');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
