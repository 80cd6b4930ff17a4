import { shortened } from '../core/wording.js';
import type { EditName } from '../scenes/edits/index.js';

const EDIT_TITLES: Partial<Record<EditName, string>> = {
  subtitleAdd: 'subtitle added',
  subtitleUpdate: 'subtitle changed',
  subtitleRemove: 'subtitle removed',
  subtitleRemoveByKey: 'subtitle removed',
  subtitlesShift: 'subtitles shifted',
  castAdd: 'cast member added',
  castUpdate: 'cast member changed',
  castRemove: 'cast member removed',
  modelReplace: 'model replaced',
  animationRename: 'animation renamed',
  animationCopy: 'animation copied',
  move: 'scene moved',
  flagAdd: 'flag set',
  flagRemove: 'flag cleared',
  cutMove: 'cut moved',
  shotSplit: 'shot split',
  shotJoin: 'shots joined',
  shotViewSet: 'shot reframed',
  cameraKeyAdd: 'camera key added',
  cameraKeyUpdate: 'camera key changed',
  cameraKeyRemove: 'camera key removed',
  cameraSet: 'camera replaced',
  retime: 'scene retimed',
  partAdd: 'part added',
  partUpdate: 'part changed',
  partRemove: 'part removed',
  sectionAdd: 'section added',
  sectionUpdate: 'section changed',
  sectionRemove: 'section removed',
  normalize: 'faults repaired',
};

const OTHER_TITLES: Record<string, string> = {
  import: 'imported',
  sceneCreate: 'created',
  sceneCopy: 'copied',
  sceneRename: 'renamed',
  sceneDelete: 'deleted',
  sceneRestore: 'restored',
  sceneDrop: "returned to the game's",
  textSet: 'words changed',
  textRemove: 'words removed',
  linesImport: 'lines brought in',
  linesSet: 'lines changed',
  notesImport: 'notes brought in',
  sceneDescribe: 'scene described',
  modelDescribe: 'model described',
  speakerSet: 'speaker set',
  speakersAccept: 'guessed speakers accepted',
  fontSet: 'font map set',
  collectionCreate: 'mod made',
  collectionRemove: 'removed',
  collectionRestore: 'restored',
  collectionLimitsSet: 'limits set',
  collectionSettle: 'settled with the changed game',
  remove: 'removed',
  restore: 'restored',
  actorsImport: 'actors brought in',
  actorAdd: 'actor added',
  actorUpdate: 'actor changed',
  cameraImport: 'camera brought in',
  animationSetSplit: 'animation set split',
  animationSetRename: 'animation set renamed',
  animationSetDelete: 'animation set deleted',
};

const TITLES = new Map(Object.entries({ ...EDIT_TITLES, ...OTHER_TITLES }));

/** The rest set a list or a value, as "drawDistancesSet" does. */
function spelledOut(name: string): string {
  return name.replace(/Set$/, 'Changed').replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** A revision's summary, such as "subtitleAdd, offsetSet" or "sceneCopy from sa/intro1a", in plain words. */
export function revisionTitle(summary: string): string {
  const steps = summary
    .replace(/^\w+Revert to /, 'returned to revision ')
    .replace(/^changeUndo of /, 'undid change ')
    .split(', ')
    .map((step) => step.replace(/^\w+/, (name) => TITLES.get(name) ?? spelledOut(name)));
  return [...new Set(steps)].join(', ').replace(/^./, (letter) => letter.toUpperCase());
}

/** A change's title, with the scenes and files that it gave a revision. */
export function changeTitle(summary: string, subjects: readonly string[]): string {
  const named = [...new Set(subjects)];
  return revisionTitle(summary) + (named.length > 0 ? `: ${shortened(named, 3).join(', ')}` : '');
}
