import type { RecordKind } from '../../formats/records/record-kind.js';
import { setSingle } from '../../formats/records/row-patches.js';
import type { Scope } from '../../formats/records/scope.js';
import type { LinePatch } from '../../formats/text/patch.js';
import type { TextFile } from '../../formats/text/text-file.js';

/** Sets a block that holds one value. Undefined leaves it alone, and null empties it. */
export function setValue(file: TextFile, scope: Scope, kind: RecordKind, value: unknown): LinePatch[] {
  if (value === undefined) return [];
  const [field = ''] = Object.keys(kind.fields);
  return setSingle(file, scope, kind, value === null ? null : { [field]: value });
}
