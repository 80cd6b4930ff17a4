import type { Part } from '../formats/gta4-cut/document.js';
import { GTA4 } from '../formats/gta4-cut/records.js';
import { lastOf } from '../formats/records/scope.js';

/** GTA IV names each section's clips and archive with the section's index: "csbat_0", "csbat_1". */
export function clipIn(section: number, name: string): string {
  return `${clipStemOf(name)}_${section}`;
}

export function clipStemOf(name: string): string {
  return name.replace(/_\d+$/, '');
}

export function clipNumberOf(name: string): number | null {
  const digits = /_(\d{1,9})$/.exec(name)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** The number that each section's clips have. After a removal it runs ahead of the section's index. */
export function clipNumbersIn({ sections }: Part): number[] {
  return sections.map((section, index) => clipNumberOf(lastOf(section, GTA4.anim)?.name ?? '') ?? index);
}
