import type { Code } from '../core/codes/index.js';
import { InputError, type InputErrorPlace } from '../core/input-error.js';
import type { XFrame, XSet } from '../formats/x/document.js';
import { quote } from '../formats/x/names.js';

/** What every loader accepts. */
const LEGAL_NAME = /^[A-Za-z_]\w{0,254}$/;
const RESERVED =
  /^(array|binary|binary_resource|char|cstring|double|dword|float|sdword|string|sword|template|uchar|ulonglong|unicode|void|word)$/i;

/** Hands out names for new sets: legal ones, that nothing else in the file answers to. */
export class SetNames {
  /** In lower case: sets are looked up, and become files, without regard to case. */
  private readonly sets: Set<string | undefined>;
  private readonly frames: Set<string | null>;

  constructor(remainingSets: readonly XSet[], frames: readonly XFrame[]) {
    this.sets = new Set(remainingSets.map(({ name }) => name?.toLowerCase()));
    this.frames = new Set(frames.map(({ name }) => name));
  }

  claim(name: string, place: InputErrorPlace): void {
    const refusal = (code: Code, reason: string): InputError =>
      new InputError(code, `The name ${quote(name)} ${reason}.`, place);
    if (!LEGAL_NAME.test(name)) {
      const rule =
        'use 1 to 255 of the letters A to Z and a to z, digits and "_", and do not start with a digit';
      throw refusal('ILLEGAL_NAME', `is not allowed: ${rule}`);
    }
    if (RESERVED.test(name)) throw refusal('ILLEGAL_NAME', `is a keyword of the format. Try "${name}_clip"`);
    if (this.sets.has(name.toLowerCase())) {
      throw refusal(
        'DUPLICATE_NAME',
        'is taken by another set or clip. Names must differ by more than letter case',
      );
    }
    if (this.frames.has(name)) {
      throw refusal(
        'DUPLICATE_NAME',
        `is taken by a Frame, so a loader could mistake one for the other. Try "${name}_clip"`,
      );
    }
    this.sets.add(name.toLowerCase());
  }
}
