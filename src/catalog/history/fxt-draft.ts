import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { withFxtWords } from '../../formats/fxt/edit.js';
import { loaderOfFxt } from '../../formats/fxt/read.js';
import { fxt } from '../../kinds/fxt.js';
import { bytesOf, ownFileOf } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { installedPathOf } from '../contents/mod-paths.js';
import type { HeldFile } from '../contents/overlay.js';
import { looseTextsOf, overrideIn, type LooseText, type Override } from '../contents/text/loose-text.js';
import type { Db } from '../db/store.js';
import type { NewFileRevision } from './commit.js';

/** Changes to the lines that .fxt files lay over a collection's GXTs. New words for such a key show only from there. */
export class FxtDraft {
  private readonly texts: LooseText[];
  private readonly edited = new Map<HeldFile, { bytes: Uint8Array; keys: string[] }>();

  constructor(
    private readonly db: Db,
    private readonly collection: Collection,
  ) {
    this.texts = looseTextsOf(db, collection);
  }

  /** As it was before these changes. */
  overrideOf(key: string): Override | undefined {
    return overrideIn(this.texts, key);
  }

  private withWords(key: string, codes: number[]): { file: HeldFile; bytes: Uint8Array } {
    const { file } = this.overrideOf(key) as Override;
    const loader = loaderOfFxt(installedPathOf(this.collection, fxt.assetKind, file));
    const bytes = withFxtWords(this.edited.get(file)?.bytes ?? bytesOf(this.db, file), loader, key, codes);
    if (bytes) return { file, bytes };
    const message = `The words of ${key} are in ${file.name}, and the game would not load all of them. Mod Loader ends a line at "#", and CLEO cannot read a line of over 255 bytes.`;
    throw new InputError('INVALID_VALUE', message);
  }

  requireStorable(key: string, codes: number[]): void {
    this.withWords(key, codes);
  }

  set(key: string, codes: number[]): void {
    const { file, bytes } = this.withWords(key, codes);
    this.edited.set(file, {
      bytes,
      keys: [...new Set([...(this.edited.get(file)?.keys ?? []), key.toUpperCase()])],
    });
  }

  get warnings(): Diagnostic[] {
    return Array.from(this.edited, ([{ name }, { keys }]) => ({
      severity: 'WARNING',
      code: 'WORDS_IN_FXT',
      message: `The words of ${shortened(keys, 8).join(', ')} are changed in ${name}, which overrides the GXT in every language.`,
    }));
  }

  /** A mod gets its own copy of a file of its game's. */
  revisions(): NewFileRevision[] {
    return [...this.edited].flatMap(([held, { bytes }]) => {
      const differences = fxt.compare?.(bytesOf(this.db, held), bytes) ?? [];
      const file = ownFileOf({ name: held.name, slot: held.slot, bytes }, { path: held.path });
      const revision = {
        collection: this.collection.name,
        assetKind: fxt.assetKind,
        name: held.assetName,
        file,
        differences,
      };
      return differences.length > 0 ? { ...revision, kind: 'EDIT' as const } : [];
    });
  }
}
