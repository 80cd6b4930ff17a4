// Prisma passes bytes through base64, and an import stores some hundreds of megabytes.
import { AMONG, blob, select, text, write } from './statement.js';

export const storedHash = select('SELECT sha256 FROM Blob WHERE sha256 = ?', { sha256: text });

export const insertBlob = write('INSERT INTO Blob (sha256, bytes) VALUES (?, ?)');

export const blobsByHash = select(`SELECT sha256, bytes FROM Blob WHERE sha256 ${AMONG}`, {
  sha256: text,
  bytes: blob,
});

// The inner SELECT reads the index alone, and none of the bytes.
export const deleteUnusedBlobs = write(`DELETE FROM Blob WHERE sha256 IN (
  SELECT sha256 FROM Blob EXCEPT SELECT sha256 FROM RevisionFile EXCEPT SELECT sha256 FROM ArchiveEntry
  EXCEPT SELECT base FROM RevisionFile EXCEPT SELECT sha256 FROM Companion EXCEPT SELECT sha256 FROM KeptBlob)`);
