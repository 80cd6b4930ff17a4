import { InputError } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { rowsInPart } from '../../formats/gta4-cut/document.js';
import { GTA4, type Gta4Kind } from '../../formats/gta4-cut/records.js';
import type { RecordKind, Values } from '../../formats/records/record-kind.js';
import { appendToBlock, reconcileRows, setRows, setSingle } from '../../formats/records/row-patches.js';
import type { LinePatch } from '../../formats/text/patch.js';
import { allRows, MOMENTS } from '../records.js';
import { type Gta4Scene, patchCut, type Scene } from '../scene.js';
import { partSpans } from '../timeline.js';
import {
  type InPart,
  type InSection,
  type Maybe,
  notForGame,
  partOf,
  pick,
  requireClassic,
  requireCut,
  sectionOf,
  sectionScope,
  type WithCut,
} from './target.js';

/** The kind of row that a list has in each format that has it. */
interface ListKinds {
  classic?: RecordKind;
  gta4?: Gta4Kind;
}

function gta4Patches(
  scene: WithCut<Gta4Scene>,
  kind: Gta4Kind,
  place: InSection,
  rows: Values[],
): LinePatch[] {
  const { file } = scene.cut;
  const part = partOf(scene, place);
  if (kind.level === 'part') {
    return reconcileRows(file, kind, rowsInPart(part, kind), rows, (lines) =>
      appendToBlock(part, kind.tag, lines),
    );
  }
  const inPart = kind.level === 'either' && place.section == null;
  return setRows(file, inPart ? part : sectionOf(scene, place), kind, rows);
}

function setList(scene: Scene, { classic, gta4 }: ListKinds, place: InSection, rows: Values[]): Scene {
  requireCut(scene);
  if (scene.format === 'gta4' && gta4) return patchCut(scene, gta4Patches(scene, gta4, place, rows));
  if (scene.format === 'gta4' || !classic) throw notForGame(scene, `${(classic ?? gta4)?.noun} list`);
  for (const name of rows.flatMap(Object.keys)) {
    const isForeign = !(name in classic.fields) && rows.some((row) => row[name] != null);
    if (isForeign) throw notForGame(scene, `${name} in its ${classic.noun}s`);
  }
  return patchCut(scene, setRows(scene.cut.file, sectionScope(scene, place), classic, rows));
}

/** A time of -1 means "none" on any clock. */
function onPartClock(scene: Scene, { part, rows }: InPart & { rows: Values[] }): Values[] {
  const startMs = Math.round(pick(partSpans(scene), part, 'part').startMs);
  const moved = (time: unknown, row: number): unknown => {
    if (typeof time !== 'number' || time < 0) return time;
    if (time >= startMs) return time - startMs;
    const message = `${time} ms on the scene's clock is before this part, which starts at ${startMs} ms.`;
    throw new InputError('INVALID_VALUE', message, { field: ['rows', String(row)] });
  };
  return rows.map((row, at) =>
    Object.fromEntries(
      Object.entries(row).map(([field, value]) => [
        field,
        MOMENTS.includes(field) ? moved(value, at) : value,
      ]),
    ),
  );
}

/** An edit that sets a whole list, and touches only the lines that differ. */
export interface ListEdit<Row> {
  (scene: Scene, input: InSection & { rows: Row[]; onSceneClock?: Maybe<boolean> }): Scene;
  kinds: ListKinds;
  /** The list as it stands, in the form that the edit takes. */
  rowsIn(scene: Scene, place: InSection): Row[];
}

function currentRows(scene: Scene, { classic, gta4 }: ListKinds, { part, section }: InSection): Values[] {
  const kind = scene.format === 'gta4' ? gta4 : classic;
  const isWholePart = scene.format !== 'gta4' || gta4?.level === 'part';
  const wanted = section ?? (gta4?.level === 'either' ? null : 0);
  return allRows(scene).flatMap((row) =>
    row.kind === kind && row.part === (part ?? 0) && (isWholePart || row.section === wanted)
      ? [row.values]
      : [],
  );
}

function ofRows(kinds: ListKinds): ListEdit<Values> {
  const edit = (scene: Scene, input: Parameters<ListEdit<Values>>[1]): Scene =>
    setList(scene, kinds, input, input.onSceneClock ? onPartClock(scene, input) : input.rows);
  return Object.assign(edit, {
    kinds,
    rowsIn: (scene: Scene, place: InSection) => currentRows(scene, kinds, place),
  });
}

/** For a list whose rows have one field. */
function ofTexts(kinds: ListKinds, field: string): ListEdit<string> {
  const edit = (scene: Scene, input: InSection & { rows: string[] }): Scene =>
    setList(
      scene,
      kinds,
      input,
      input.rows.map((text) => ({ [field]: text })),
    );
  return Object.assign(edit, {
    kinds,
    rowsIn: (scene: Scene, place: InSection) =>
      currentRows(scene, kinds, place).map((row) => String(row[field])),
  });
}

export const LIST_EDITS = {
  uncompressedSet: ofTexts({ classic: CLASSIC.uncompress }, 'animation'),
  motionSet: ofTexts({ classic: CLASSIC.motion }, 'text'),
  particleEffectsSet: ofRows({ classic: CLASSIC.peffect }),
  attachmentsSet: ofRows({ classic: CLASSIC.attach, gta4: GTA4.attachment }),
  removalsSet: ofRows({ classic: CLASSIC.remove, gta4: GTA4.remove }),
  drawDistancesSet: ofRows({ gta4: GTA4.drawDistance }),
  blockingBoundsSet: ofRows({ gta4: GTA4.blockingBounds }),
  camcorderSet: ofRows({ gta4: GTA4.camcorder }),
  variationsSet: ofRows({ gta4: GTA4.variation }),
  propsSet: ofRows({ gta4: GTA4.props }),
  fixupsSet: ofRows({ gta4: GTA4.fixup }),
  extraRoomsSet: ofTexts({ gta4: GTA4.extraRoom }, 'name'),
  compressionsSet: ofRows({ gta4: GTA4.compression }),
  lightsSet: ofTexts({ gta4: GTA4.lights }, 'name'),
  effectsSet: ofRows({ gta4: GTA4.effects }),
  vehicleDetailsSet: ofRows({ gta4: GTA4.vehicleDetails }),
  vehicleRemovalsSet: ofRows({ gta4: GTA4.vehicleRemoval }),
  timeSet: ofTexts({ gta4: GTA4.time }, 'text'),
};

export function extraColourSet(scene: Scene, { to }: { to?: Maybe<number> }): Scene {
  requireClassic(scene, 'extra colour');
  return patchCut(
    scene,
    setSingle(scene.cut.file, scene.cut, CLASSIC.extracol, to == null ? null : { colour: to }),
  );
}
