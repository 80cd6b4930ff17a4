/** Such as #NAME?, #WERT!, #Н/Д and LibreOffice's Err:509, in any language; and the ##### of a narrow column. */
export const ERROR_VALUE = /^(#[¡¿]?\p{Lu}[\p{Lu}\d/_. ]{0,20}[!?]?|#{4,}|\p{L}{3,7}: ?5\d\d)$/u;

/** Whether a spreadsheet would run this text or show it as its own error, or it looks kept from that. */
export function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  // "#" and eight hex digits are a key whose name is lost.
  return /^[=+\-@\t\r＝＋－＠]/.test(bare) || (ERROR_VALUE.test(bare) && !/^#[\dA-F]{8}$/.test(bare));
}

/** Undoes the apostrophe that keeps a spreadsheet from running a cell as a formula. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && needsGuard(cell) ? cell.slice(1) : cell;
}
