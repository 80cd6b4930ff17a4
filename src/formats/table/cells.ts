// Each language has its own words for them.
const ERROR_VALUES = [
  // #NAME?, #WERT!, #¡VALOR!
  String.raw`#[¡¿]?\p{Lu}[\p{Lu}\d/_. ]{0,20}[!?]`,
  // #N/A and its kin, which end in no mark.
  String.raw`#(\p{Lu}/\p{Lu}|NV|YOK|BRAK|SAKNAS|HIÁNYZIK|NENÍ_K_DISPOZICI|NEDOSTUPNÝ)`,
  // LibreOffice's.
  String.raw`(Err|Error|Errore|Erro|Fehler|Fout|Błąd|Hata|Ошибка) ?:5\d\d`,
  // A column that is too narrow.
  '#{5,}',
];

/** What a spreadsheet shows in the place of a cell that it cannot work out. */
export const ERROR_VALUE = new RegExp(`^(${ERROR_VALUES.join('|')})$`, 'u');

/** Whether a spreadsheet would run this text or show it as its own error, or it looks kept from that. */
export function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return /^[=+\-@\t\r＝＋－＠]/.test(bare) || ERROR_VALUE.test(bare);
}

/** Undoes the apostrophe that keeps a spreadsheet from running a cell as a formula. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && needsGuard(cell) ? cell.slice(1) : cell;
}
