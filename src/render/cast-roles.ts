export interface CastEntry {
  part: number;
  model: string;
  /** Guessed from the name of an animation. */
  inferred: boolean;
  animations: readonly { name: string; faceName: string | null }[];
}

export const GUESSED_CAST = 'Cast guessed from the names of its animations';

/** Body and face animations, each once. GTA IV repeats its names in every part, in any letter case. */
export function animationNames(members: readonly Pick<CastEntry, 'animations'>[]): string[] {
  const animations = members.flatMap((member) => member.animations);
  const faces = animations.flatMap(({ faceName }) => faceName ?? []);
  const spellings = new Map<string, string>();
  for (const name of [...animations.map(({ name }) => name), ...faces])
    if (!spellings.has(name.toLowerCase())) spellings.set(name.toLowerCase(), name);
  return [...spellings.values()];
}
