import { Readable } from 'node:stream';
import { zipSync } from 'fflate';
import { importReceived } from '../../src/catalog/actions/import.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { Inbox } from '../../src/disk/receive.js';

/** Imports the files as the editor does a ZIP that is dropped on it. */
export async function uploadZip({ db }, files, options = {}) {
  const [store, inbox] = [await openStore(db), new Inbox()];
  const entries = Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]);
  try {
    await inbox.receive('download.zip', Readable.from([zipSync(Object.fromEntries(entries), { level: 0 })]));
    return await importReceived(store, inbox.folder, options);
  } finally {
    inbox.remove();
    await store.close();
  }
}
