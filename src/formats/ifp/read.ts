import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { tagAt } from '../binary/bytes.js';
import { IFP_LIMITS, type IfpFormat, type IfpPackage } from './package.js';
import { readAnp3 } from './read-anp3.js';
import { readAnpk } from './read-anpk.js';
import { IfpWalk } from './walk.js';

const FORMATS: readonly IfpFormat[] = ['ANPK', 'ANP2', 'ANP3'];

export function isIfp(head: Uint8Array): boolean {
  return formatOf(head) !== undefined;
}

/** Walks the headers. Of the keys it reads only the time of each track's last. */
export function readIfp(bytes: Uint8Array): IfpPackage {
  refuseOversize(bytes.length, LIMITS.animationBytes, 'an IFP file');
  const format = formatOf(bytes);
  if (!format)
    throw new InputError('NOT_AN_IFP', 'It does not start with ANPK, ANP2 or ANP3, as an IFP does.');

  const walk = new IfpWalk(bytes);
  const { name, animations } = format === 'ANPK' ? readAnpk(walk) : readAnp3(walk);
  if (name.length > IFP_LIMITS.packageName) {
    walk.findings.add(
      'WARNING',
      'IFP_PACKAGE_NAME_TOO_LONG',
      `The package name "${name}" has ${name.length} characters; the game has room for ${IFP_LIMITS.packageName}.`,
    );
  }
  const { offset: end, hasGta3Tracks } = walk;
  return { format, name, animations, end, diagnostics: walk.findings.diagnostics(), hasGta3Tracks };
}

function formatOf(head: Uint8Array): IfpFormat | undefined {
  return FORMATS.find((format) => format === tagAt(head, 0));
}
