import type { Diagnostic } from '../../core/diagnostic.js';
import { readWhole } from '../../disk/source.js';
import { sameContent } from '../../scenes/scene-file.js';
import { faultIn, type PlannedFile } from './plan.js';

/** Lets one file fill each slot of a collection, and reports any other that wants it. */
export class SlotClaims {
  private readonly holders = new Map<string, PlannedFile>();

  constructor(
    private readonly diagnostics: Diagnostic[],
    private readonly keepPlacesApart = false,
  ) {}

  claim(collection: string, file: PlannedFile): boolean {
    const key = `${this.keepPlacesApart ? file.source.place : ''} ${collection}/${file.slot}`;
    const holder = this.holders.get(key);
    if (holder) this.reportRival(holder, file);
    else this.holders.set(key, file);
    return !holder;
  }

  private reportRival(holder: PlannedFile, rival: PlannedFile): void {
    const first = { ...holder, bytes: readWhole(holder.source) };
    const second = { ...rival, bytes: readWhole(rival.source) };
    if (Buffer.compare(first.bytes, second.bytes) === 0) return;

    const onlyPadding = sameContent(first, second);
    const advice = onlyPadding
      ? 'They differ only in padding.'
      : 'To keep both, import this one into a mod of its own.';
    const message = `This file was left out, because a different ${rival.slot} was read from ${holder.source.label}. ${advice}`;
    const severity = onlyPadding ? 'WARNING' : 'ERROR';
    this.diagnostics.push(
      faultIn(rival.source, { severity, code: 'TWO_FILES_FOR_ONE', message, file: rival.source.label }),
    );
  }
}
