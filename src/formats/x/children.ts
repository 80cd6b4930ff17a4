import { latin1Text } from '../binary/bytes.js';
import type { Span } from './document.js';
import { decodeName, quote } from './names.js';
import type { Scanner, Token } from './scanner.js';

interface Identity {
  name: string | null;
  /** Empty when there is no name. */
  nameSpan: Span;
  guid: string | null;
}

/** An object that has just been opened: its content is still to be read or skipped. */
export interface ObjectHead extends Identity {
  form: 'object';
  /** In lower case. A declaration has the type `template`. */
  type: string;
  typeSpan: Span;
  /** 1 at the top level. */
  depth: number;
}

export interface Reference extends Identity {
  form: 'reference';
  span: Span;
}

const STARTS_LIKE_A_VALUE = /^[-+.\d"]/;

/**
 * children = (object | reference)*, up to the brace that closes an object at `depth`, or the end of the file
 * when that is 0. The caller must read or skip each object before it asks for the next child.
 */
export function* childrenOf(scanner: Scanner, depth: number): Generator<ObjectHead | Reference> {
  for (;;) {
    const token = scanner.next();
    if (token === 'end') {
      if (depth === 0) return;
      throw scanner.truncated();
    }
    if (token === 'close') {
      if (depth > 0) return;
      scanner.warn('X_STRAY_BRACE', 'This "}" closes nothing.');
    } else if (token === 'open') {
      yield readReference(scanner);
    } else if (token === 'word') {
      const type = latin1Text(scanner.bytesOf(scanner.span()));
      if (!STARTS_LIKE_A_VALUE.test(type)) yield readHead(scanner, type, depth + 1);
      else throw scanner.error('X_SYNTAX', `The value ${quote(type)} stands where an object should start.`);
    }
  }
}

/** head = Type name? "{" guid? */
function readHead(scanner: Scanner, type: string, depth: number): ObjectHead {
  const typeSpan = scanner.span();
  const { name, nameSpan, guid, after } = readIdentity(scanner);
  if (after !== 'open') {
    throw scanner.error('X_SYNTAX', `${quote(type)} starts an object, but no "{" follows.`, typeSpan.start);
  }
  scanner.checkDepth(depth);
  const ownGuid = scanner.takeGuid() ?? guid;
  return { form: 'object', type: type.toLowerCase(), typeSpan, name, nameSpan, guid: ownGuid, depth };
}

/** reference = "{" name? guid? "}" */
function readReference(scanner: Scanner): Reference {
  const { start } = scanner;
  const { name, nameSpan, guid, after } = readIdentity(scanner);
  if (after === 'end') throw scanner.truncated();
  if (after !== 'close')
    throw scanner.error('X_SYNTAX', 'This "{" has no type before it, and does not hold a reference.', start);
  return { form: 'reference', name, nameSpan, guid, span: { start, end: scanner.offset } };
}

/** identity = word* guid?, since some exporters leave the spaces in a name */
function readIdentity(scanner: Scanner): Identity & { after: Token } {
  const nameSpan = { start: scanner.offset, end: scanner.offset };
  let after = scanner.next();
  if (after === 'word') nameSpan.start = scanner.start;
  for (; after === 'word'; after = scanner.next()) nameSpan.end = scanner.offset;

  const guid = after === 'guid' ? scanner.guid() : null;
  if (guid !== null) after = scanner.next();
  const name = nameSpan.end > nameSpan.start ? decodeName(scanner.bytesOf(nameSpan)) : '';
  return { name: name || null, nameSpan, guid, after };
}
