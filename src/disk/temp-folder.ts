import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const OWNED = /^cutscenes-(\d+)-\w{6}$/;

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

export function removeTempFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** Removes the temporary folders of runs that were killed. An upload's may hold a whole game. */
export function sweepTempFolders(): void {
  for (const name of readdirSync(tmpdir())) {
    const owner = OWNED.exec(name)?.[1];
    try {
      if (owner && hasEnded(Number(owner))) removeTempFolder(join(tmpdir(), name));
    } catch {
      // It is another user's.
    }
  }
}

export function makeTempFolder(): string {
  sweepTempFolders();
  return mkdtempSync(join(tmpdir(), `cutscenes-${process.pid}-`));
}
