import { fileURLToPath } from 'node:url';

/** Vite's output. src/site and dist/site are equally deep, so this holds from both. */
export const ASSET_FOLDER = fileURLToPath(new URL('../../dist/web/site/', import.meta.url));

export const ASSET_TYPES = {
  'site.css': 'text/css; charset=utf-8',
  'site.js': 'text/javascript; charset=utf-8',
  'icon.svg': 'image/svg+xml',
};
