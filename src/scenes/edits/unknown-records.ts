import { InputError } from '../../core/input-error.js';
import { rowsInPart, SECTION_END, SECTION_START } from '../../formats/gta4-cut/document.js';
import { flagOf } from '../../formats/gta4-cut/flags.js';
import { GTA4, GTA4_KINDS, unknownKind } from '../../formats/gta4-cut/records.js';
import type { Row } from '../../formats/records/record-kind.js';
import { appendToBlock, reconcileRows } from '../../formats/records/row-patches.js';
import { patchCut, type Scene } from '../scene.js';
import { partOf, requireGta4, sectionOf, type InPart, type InSection, type Maybe } from './target.js';

export interface UnknownBlockSet extends InSection {
  tag: string;
  /** Null removes the block. */
  rows?: Maybe<string[]>;
}

const KNOWN_TAGS = ['FLAG', SECTION_START, SECTION_END, ...GTA4_KINDS.map((kind) => kind.tag)];

/** Sets the lines of a tag that we do not know. Without `section`, the part's own block. */
export function unknownBlockSet(scene: Scene, input: UnknownBlockSet): Scene {
  requireGta4(scene, 'tags');
  const tag = input.tag.toUpperCase();
  if (!/^[A-Z_]\w{0,63}$/.test(tag) || KNOWN_TAGS.includes(tag)) {
    const message = 'The tag must be letters, digits and _, and not one that has an edit of its own.';
    throw new InputError('INVALID_VALUE', message, { field: ['tag'] });
  }
  const scope = input.section == null ? partOf(scene, input) : sectionOf(scene, input);
  const blocks = scope.blocks.filter((block) => block.tag === tag);
  if (!input.rows) {
    const removals = blocks.map(({ open, close, closed }) => ({
      at: open,
      remove: close - open + Number(closed),
      insert: [],
    }));
    return patchCut(scene, removals);
  }
  const rows = blocks.flatMap((block) => block.rows as Row<{ text: string }>[]);
  const wanted = input.rows.map((text) => ({ text }));
  return patchCut(
    scene,
    reconcileRows(scene.cut.file, unknownKind(tag), rows, wanted, (lines) =>
      appendToBlock(scope, tag, lines),
    ),
  );
}

/** Sets the flags that `flagsSet` leaves alone. */
export function unknownFlagsSet(scene: Scene, input: InPart & { rows: string[] }): Scene {
  requireGta4(scene, 'flags');
  const part = partOf(scene, input);
  const rows = rowsInPart(part, GTA4.flags).filter((row) => !flagOf(row.values.name));
  const wanted = input.rows.map((name) => ({ name }));
  return patchCut(
    scene,
    reconcileRows(scene.cut.file, GTA4.flags, rows, wanted, (lines) =>
      appendToBlock(part, GTA4.flags.tag, lines),
    ),
  );
}
