import { fileURLToPath } from 'node:url';

/** Vite's output. src/site and dist/site are equally deep, so this holds from both. */
export const ASSET_FOLDER = fileURLToPath(new URL('../../dist/web/site/', import.meta.url));

export const MANUAL_FOLDER = fileURLToPath(new URL('../../docs/', import.meta.url));
