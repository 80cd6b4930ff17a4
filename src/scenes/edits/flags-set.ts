import { rowsInPart } from '../../formats/gta4-cut/document.js';
import { flagOf, FLAGS, type Flag } from '../../formats/gta4-cut/flags.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { appendToBlock } from '../../formats/records/row-patches.js';
import { removeLine } from '../../formats/text/patch.js';
import { patchCut, type Scene } from '../scene.js';
import { partOf, requireGta4, type InPart } from './target.js';

export interface FlagsSet extends InPart {
  flags: Flag[];
}

/** Flags that stay keep their spelling, and those that we do not know stay. */
export function flagsSet(scene: Scene, input: FlagsSet): Scene {
  requireGta4(scene, 'flags');
  const part = partOf(scene, input);
  const present = rowsInPart(part, GTA4.flags).map(({ at, values }) => ({ at, flag: flagOf(values.name) }));
  const unwanted = present.filter(({ flag }) => flag && !input.flags.includes(flag));
  const added = [...new Set(input.flags)]
    .filter((flag) => present.every((row) => row.flag !== flag))
    .map((flag) => FLAGS[flag].spelling);
  return patchCut(scene, [
    ...unwanted.map(({ at }) => removeLine(at)),
    ...(added.length > 0 ? [appendToBlock(part, GTA4.flags.tag, added)] : []),
  ]);
}

function flagsOf(scene: Scene, input: InPart): Flag[] {
  requireGta4(scene, 'flags');
  return rowsInPart(partOf(scene, input), GTA4.flags).flatMap(({ values }) => flagOf(values.name) ?? []);
}

export function flagAdd(scene: Scene, input: InPart & { flag: Flag }): Scene {
  return flagsSet(scene, { ...input, flags: [...flagsOf(scene, input), input.flag] });
}

export function flagRemove(scene: Scene, input: InPart & { flag: Flag }): Scene {
  return flagsSet(scene, { ...input, flags: flagsOf(scene, input).filter((flag) => flag !== input.flag) });
}
