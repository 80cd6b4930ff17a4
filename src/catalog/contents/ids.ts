import { SCENE_ALIASES } from './seed.js';

export interface ParsedId {
  collection: string;
  name: string;
}

export function parseId(id: string): ParsedId {
  const [collection = '', ...rest] = id.toLowerCase().replaceAll('\\', '/').split('/');
  return { collection, name: rest.join('/') };
}

export function idOf({ collectionName, name }: { collectionName: string; name: string }): string {
  return `${collectionName}/${name}`;
}

/** The names that an id may mean, the likeliest first. */
export function sceneNamesFor(name: string): string[] {
  const real = SCENE_ALIASES.get(name);
  return real ? [name, real] : [name];
}
