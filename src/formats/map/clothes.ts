import { mapRows } from './rows.js';

/** Reads `clothes.dat`: the models that scenes show in place of the player's ordinary ones. */
export function readCutsceneClothes(bytes: Uint8Array): Map<string, string> {
  const swaps = new Map<string, string>();
  for (const { fields } of mapRows(bytes, [])) {
    const [rule, ordinary, inScenes] = fields;
    if (rule === 'cuts' && ordinary && inScenes) swaps.set(ordinary, inScenes);
  }
  return swaps;
}
