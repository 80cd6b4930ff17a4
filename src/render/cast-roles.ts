export interface CastEntry {
  part: number;
  model: string;
  animations: readonly { name: string; faceName: string | null }[];
}

/** Body and face animations, each once. GTA IV repeats its names in every part. */
export function animationNames(members: readonly Pick<CastEntry, 'animations'>[]): string[] {
  const animations = members.flatMap((member) => member.animations);
  const faces = animations.flatMap(({ faceName }) => faceName ?? []);
  return [...new Set([...animations.map(({ name }) => name), ...faces])];
}
