import type { ArchiveFacts, ArchiveKind } from './kind.js';

export const CUTSCENE_ARCHIVE = /^(cuts|mocapps2)\.(img|dir)$/i;

/** Whether the catalog keeps the bytes of every entry, and so can rebuild the archive. */
export function isKeptWhole({ version, role }: Omit<ArchiveFacts, 'name'>): boolean {
  return version !== 3 && role !== 'MODELS';
}

/** Copies kept beside a game's own cutscene archive do not matter. */
function mattersInGame(path: string): boolean {
  return (
    !CUTSCENE_ARCHIVE.test(path.slice(path.lastIndexOf('/') + 1)) || /(^|(^|\/)anim\/)[^/]+$/i.test(path)
  );
}

export const archive: ArchiveKind = {
  use: 'archive',
  holds: 'both',
  extensions: ['.img'],
  recognises: ({ format }) => format === 'img',
  mattersInGame,
};

export const archiveDirectory: ArchiveKind = {
  use: 'archive',
  holds: 'directory',
  extensions: ['.dir'],
  recognises: ({ extension }) => extension === '.dir',
  mattersInGame,
};

/** It has no header, so it looks like its first entry. */
export const archiveData: ArchiveKind = {
  use: 'archive',
  holds: 'data',
  extensions: ['.img'],
  recognises: ({ extension, format }) => extension === '.img' && format !== 'img',
  mattersInGame,
};
