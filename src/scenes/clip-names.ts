/** GTA IV names each section's clips and archive with the section's index: "csbat_0", "csbat_1". */
export function clipIn(section: number, name: string): string {
  return `${name.replace(/_\d+$/, '')}_${section}`;
}

export function clipNumberOf(name: string): number | null {
  const digits = /_(\d{1,9})$/.exec(name)?.[1];
  return digits === undefined ? null : Number(digits);
}
