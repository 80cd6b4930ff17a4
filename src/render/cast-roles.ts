export interface CastEntry {
  part: number;
  model: string;
  character?: string | null;
  /** The character's name is a built-in one. */
  isModelLabelled?: boolean;
  /** Guessed from the name of an animation. */
  inferred: boolean;
  animations: readonly { name: string; faceName: string | null }[];
}

export const GUESSED_CAST = 'Cast guessed from the names of its animations';

export const MODEL_LABELLED = 'Built-in character names are model-labelled: a language model chose them.';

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
