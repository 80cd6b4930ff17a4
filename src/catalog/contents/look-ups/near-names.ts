import { nearNamesInWords } from '../../../core/near-names.js';

export { namesNear } from '../../../core/near-names.js';

export function unknownSubject(
  collection: string,
  noun: string,
  name: string,
  known: Iterable<string>,
): string {
  return `"${collection}" has no ${noun} "${name.slice(0, 60)}".${nearNamesInWords(name, [...known])}`;
}
