import type { Gxt, GxtLayout } from './document.js';
import { LAYOUTS } from './layouts.js';

/** A GXT that is no language of its own: its MAIN table is laid over one. */
export interface AddOn {
  language: string;
  /** Of two that have a key, the higher shows. */
  rank: number;
}

/** `name` is the file's, in lower case and without `.gxt`. */
export function addOnOf(layout: GxtLayout, name: string): AddOn | undefined {
  const { addOnEndings = [] } = LAYOUTS[layout];
  return addOnEndings
    .flatMap((ending, rank) =>
      name.endsWith(ending) ? [{ language: name.slice(0, -ending.length), rank }] : [],
    )
    .find(({ language }) => /^[a-z]+$/.test(language));
}

export function isAddOn({ gxt, language }: { gxt: Gxt; language: string }): boolean {
  return addOnOf(gxt.layout, language) !== undefined;
}
