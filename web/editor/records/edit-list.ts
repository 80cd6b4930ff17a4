import { mapTracks } from '../../../src/formats/camera/document.js';
import { CLASSIC } from '../../../src/formats/classic-cut/records.js';
import { flagOf } from '../../../src/formats/gta4-cut/flags.js';
import { GTA4 } from '../../../src/formats/gta4-cut/records.js';
import type { Values, RecordKind } from '../../../src/formats/records/record-kind.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { LIST_EDITS } from '../../../src/scenes/edits/set-lists.js';
import { allRows, rowsOfKind, scopesIn } from '../../../src/scenes/records.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { tidy } from '../../../src/scenes/timeline.js';

export type EditName = keyof SceneEdit;

export interface Place {
  part: number;
  /** Null for the part's own list. */
  section: number | null;
}

/** What the schema does not say of an edit. Its form is made from the schema. */
export interface EditEntry {
  label: string;
  group: 'Place and time' | 'Lists' | 'Parts and sections' | 'Subtitles' | 'Cast' | 'Camera';
  only?: 'classic' | 'gta4';
  /** Which of part and section it takes. With `either`, the section may be left out. */
  level?: 'part' | 'section' | 'either';
  /** What the scene has now. An edit without it gives an order, such as "add a part". */
  current?: (scene: Scene, place: Place) => Values;
  /** What the form of an order starts with. */
  defaults?: Values;
}

function list(name: keyof typeof LIST_EDITS, label: string): EditEntry {
  const edit = LIST_EDITS[name];
  const { classic, gta4 } = edit.kinds;
  return {
    label,
    group: 'Lists',
    only: classic && gta4 ? undefined : classic ? 'classic' : 'gta4',
    level: gta4?.level,
    current: (scene, place) => ({ rows: edit.rowsIn(scene, place) }),
  };
}

/** Where a list has rows, and how many. */
export function filledPlaces(
  { group, level, current }: EditEntry,
  scene: Scene,
): (Place & { rows: number })[] {
  if (group !== 'Lists') return [];
  const places: Place[] =
    scene.format === 'gta4'
      ? (scene.cut?.parts ?? []).flatMap(({ sections }, part) =>
          [...(level === 'section' ? [] : [null]), ...(level === 'part' ? [] : sections.keys())].map(
            (section) => ({ part, section }),
          ),
        )
      : [{ part: 0, section: null }];
  return places
    .map((at) => ({ ...at, rows: (current?.(scene, at).rows as unknown[]).length }))
    .filter(({ rows }) => rows > 0);
}

/** The one value that a record has here. */
function valueAt(scene: Scene, kind: RecordKind, { part, section }: Partial<Place>): unknown {
  const row = allRows(scene).findLast(
    (own) => own.kind === kind && own.part === part && (section ?? own.section) === own.section,
  );
  return row && Object.values(row.values)[0];
}

function flagNames(scene: Scene, { part }: Place): string[] {
  return rowsOfKind(scene, GTA4.flags).flatMap((row) => (row.part === part ? [row.values.name] : []));
}

const entry =
  (group: EditEntry['group'], only?: EditEntry['only']) =>
  (label: string, level?: EditEntry['level'], current?: EditEntry['current']): EditEntry => ({
    label,
    group,
    only,
    level,
    current,
  });
const [place, classicPlace] = [entry('Place and time'), entry('Place and time', 'classic')];
const [structure, subtitles, cast, camera] = [
  entry('Parts and sections', 'gta4'),
  entry('Subtitles'),
  entry('Cast'),
  entry('Camera', 'classic'),
];

export const EDIT_LIST: Record<EditName, EditEntry> = {
  offsetSet: place('Where it plays (offset)', 'section', (scene, at) => ({
    to: scene.format === 'gta4' ? valueAt(scene, GTA4.offset, at) : valueAt(scene, CLASSIC.info, { part: 0 }),
  })),
  move: {
    ...place('Move it, with everything that it places in the world'),
    defaults: { by: { x: 0, y: 0, z: 0 } },
  },
  retime: { ...classicPlace('Make it longer or shorter'), defaults: { factor: 1 } },
  extraColourSet: classicPlace('Sky and light (extra colour)', undefined, (scene) => ({
    to: valueAt(scene, CLASSIC.extracol, { part: 0 }),
  })),
  normalize: place('Repair spelling and order'),

  particleEffectsSet: list('particleEffectsSet', 'Particle effects'),
  effectsSet: list('effectsSet', 'Effects'),
  attachmentsSet: list('attachmentsSet', 'Attachments'),
  removalsSet: list('removalsSet', 'Hidden objects'),
  variationsSet: list('variationsSet', 'Clothes (variations)'),
  propsSet: list('propsSet', 'Hats and glasses (props)'),
  uncompressedSet: list('uncompressedSet', 'Uncompressed animations'),
  motionSet: list('motionSet', 'Exporter’s notes (motion)'),
  drawDistancesSet: list('drawDistancesSet', 'Draw distances'),
  blockingBoundsSet: list('blockingBoundsSet', 'Areas kept clear (blocking bounds)'),
  camcorderSet: list('camcorderSet', 'Camcorder spans'),
  fixupsSet: list('fixupsSet', 'Objects put back (fixups)'),
  extraRoomsSet: list('extraRoomsSet', 'Extra rooms'),
  compressionsSet: list('compressionsSet', 'Compression'),
  lightsSet: list('lightsSet', 'Lights'),
  vehicleDetailsSet: list('vehicleDetailsSet', 'Vehicle colours'),
  vehicleRemovalsSet: list('vehicleRemovalsSet', 'Hidden vehicle parts'),
  timeSet: list('timeSet', 'Time of day'),

  flagsSet: structure('Flags', 'part', (scene, at) => ({
    flags: flagNames(scene, at).flatMap((name) => flagOf(name) ?? []),
  })),
  flagAdd: structure('Add one flag', 'part'),
  flagRemove: structure('Remove one flag', 'part'),
  unknownFlagsSet: structure('Flags that are not known', 'part', (scene, at) => ({
    rows: flagNames(scene, at).filter((name) => !flagOf(name)),
  })),
  partUpdate: structure('A part’s settings', 'part', (scene, { part }) => ({
    firstFrame: (valueAt(scene, GTA4.header, { part }) as number[] | undefined)?.[0],
    ...Object.fromEntries(
      (['missionTextName', 'timecycleModifier', 'playerStart', 'maxPeds', 'maxCars'] as const).map((name) => [
        name,
        valueAt(scene, GTA4[name], { part }),
      ]),
    ),
  })),
  partAdd: structure('Add a part'),
  partRemove: structure('Remove a part', 'part'),
  sectionUpdate: structure('A section’s settings', 'section', (scene, at) =>
    Object.fromEntries(
      Object.entries({
        durationMs: GTA4.duration,
        anim: GTA4.anim,
        audio: GTA4.audio,
        camera: GTA4.camera,
        orientation: GTA4.orient,
      }).map(([name, kind]) => [name, valueAt(scene, kind, at)]),
    ),
  ),
  sectionAdd: structure('Add a section', 'part'),
  sectionRemove: structure('Remove a section', 'section'),
  unknownBlockSet: structure('A tag that is not known', 'either', (scene, { part, section }) => {
    const block = scopesIn(scene)
      .find((own) => own.part === part && own.section === section)
      ?.scope.blocks.find(({ kind }) => !kind);
    return { tag: block?.tag, rows: block?.rows.map(({ values }) => values.text) };
  }),

  subtitlesShift: subtitles('Move all in a stretch of time'),
  subtitleAdd: subtitles('Add one with a key of the game’s', 'part'),
  subtitleUpdate: subtitles('Change one', 'part'),
  subtitleRemoveByKey: subtitles('Remove one by its key'),
  subtitleRemove: subtitles('Remove one by its index', 'part'),

  modelReplace: cast('Swap a model in every role'),
  animationRename: cast('Rename an animation'),
  animationCopy: { ...cast('Copy an animation from another scene'), only: 'classic' },
  castAdd: cast('Add a member at a place', 'part'),
  castUpdate: cast('Change a member’s face or clips', 'either'),
  castRemove: cast('Remove a member', 'part'),

  cameraSet: camera('Whole camera tracks', undefined, (scene) =>
    mapTracks((track) =>
      scene.camera?.keys[track].map(({ seconds, ...values }) => ({
        timeMs: tidy(seconds * 1000),
        ...values,
      })),
    ),
  ),
  cameraKeyAdd: camera('Add a key'),
  cameraKeyUpdate: camera('Change a key'),
  cameraKeyRemove: camera('Remove a key'),
  cutMove: camera('Move a cut'),
  shotSplit: camera('Split a shot'),
  shotJoin: camera('Join two shots'),
  shotViewSet: camera('Set a shot’s views'),
};
