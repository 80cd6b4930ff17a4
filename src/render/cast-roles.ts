import { count } from '../core/wording.js';

export interface CastEntry {
  part: number;
  model: string;
  character?: string | null;
  description?: string | null;
  vehicle?: string | null;
  /** The name of its character or vehicle is a built-in one. */
  isModelLabelled?: boolean;
  /** Guessed from the name of an animation. */
  inferred: boolean;
  animations: readonly { name: string; faceName: string | null }[];
}

export const GUESSED_CAST = 'Cast guessed from the names of its animations';

export const UNCHECKED_NAME = 'named by a language model, and not checked';
export const UNCHECKED_NAMES = `The built-in characters and vehicles were ${UNCHECKED_NAME}.`;
export const UNNAMED_LEFT_OUT = 'Models that nobody has named are not listed.';

/** Said under a list of appearances. Null where the list is whole. */
export function partialListNote(unknownCastCount: number): string | null {
  return unknownCastCount > 0
    ? `This list may be incomplete: the cast of ${count(unknownCastCount, 'cutscene')} is not known.`
    : null;
}

/** Such as "Ganton (interior)". Null where nothing is known. */
export function placeName(
  place: { zone: string | null; isInterior: boolean } | null | undefined,
): string | null {
  if (!place?.isInterior) return place?.zone ?? null;
  return place.zone ? `${place.zone} (interior)` : 'Interior';
}

/** Body and face animations, each once. GTA IV repeats its names in every part, in any letter case. */
export function animationNames(members: readonly Pick<CastEntry, 'animations'>[]): string[] {
  const animations = members.flatMap((member) => member.animations);
  const faces = animations.flatMap(({ faceName }) => faceName ?? []);
  const spellings = new Map<string, string>();
  for (const name of [...animations.map(({ name }) => name), ...faces])
    if (!spellings.has(name.toLowerCase())) spellings.set(name.toLowerCase(), name);
  return [...spellings.values()];
}
