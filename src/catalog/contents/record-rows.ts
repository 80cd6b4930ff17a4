import { readAnm } from '../../formats/anm/read.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4, GTA4_KINDS } from '../../formats/gta4-cut/records.js';
import type { RecordKind } from '../../formats/records/record-kind.js';
import { scopesIn } from '../../scenes/records.js';
import { roleOf } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import type { NewRow } from '../db/sql/insert-rows.js';

/** Tags for what is no row of a record table. No file can spell them. */
export const UNKNOWN_BLOCK = '(unknown)';
export const FACE_ANIMATION = '(face)';
export const STORIES_ANIMATION = '(anim)';

const IN_OWN_TABLES: RecordKind[] = [CLASSIC.model, CLASSIC.text, GTA4.text, GTA4.flags, GTA4.duration];
const PART_LEVEL: RecordKind[] = GTA4_KINDS.filter((kind) => kind.level === 'part');

interface Entry {
  part: number;
  section: number | null;
  tag: string;
  values: object;
}

function cutEntries(scene: Scene): Entry[] {
  return scopesIn(scene).flatMap(({ scope, part, section }) =>
    scope.blocks.flatMap(({ kind, tag, rows }): Entry[] => {
      if (!kind)
        return [
          { part, section, tag: UNKNOWN_BLOCK, values: { tag, rows: rows.map((row) => row.values.text) } },
        ];
      if (IN_OWN_TABLES.includes(kind)) return [];
      // A part's block that strayed into a section is still the part's.
      return rows.map(({ values }) => ({
        part,
        section: PART_LEVEL.includes(kind) ? null : section,
        tag,
        values,
      }));
    }),
  );
}

/** What a `.cut` would say, in the games that leave it to the script. */
function scriptEntries({ cut, script }: Scene): Entry[] {
  if (cut || !script) return [];
  const entry = ({ tag }: RecordKind, values: object): Entry => ({ part: 0, section: null, tag, values });
  return [
    ...(script.offset ? [entry(CLASSIC.info, { position: script.offset })] : []),
    ...script.uncompressed.map((animation) => entry(CLASSIC.uncompress, { animation })),
  ];
}

export function recordRows(sceneId: number, scene: Scene): NewRow<'SceneRecord'>[] {
  const faces = scene.files
    .filter((file) => roleOf(file) === 'anm')
    .map(({ name, bytes }) => ({
      part: 0,
      section: null,
      tag: FACE_ANIMATION,
      values: { name, ...readAnm(bytes) },
    }));
  const animations = (scene.storiesAnimations ?? []).map((values) => ({
    part: 0,
    section: null,
    tag: STORIES_ANIMATION,
    values,
  }));
  return [...cutEntries(scene), ...scriptEntries(scene), ...faces, ...animations].map(
    ({ part, section, tag, values }, index) => ({
      sceneId,
      index,
      part,
      section,
      tag,
      values: JSON.stringify(values),
    }),
  );
}
