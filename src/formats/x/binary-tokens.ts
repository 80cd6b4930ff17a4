/** The 16-bit tokens of a binary body that we act on. */
export const TOKEN = {
  name: 1,
  string: 2,
  integer: 3,
  guid: 5,
  integerList: 6,
  floatList: 7,
  open: 10,
  close: 11,
  comma: 19,
  semicolon: 20,
  template: 31,
  dword: 41,
} as const;

/** The punctuation and the type keywords of template declarations, which have no payload. */
export function isDeclarationToken(token: number): boolean {
  return (token >= 12 && token <= 18) || (token >= 40 && token <= 52);
}
