export default {
  root: 'web/editor',
  base: '/edit/',
  logLevel: 'error',
  oxc: { jsx: { importSource: 'preact' } },
  // The editor's policy allows no inline script or data: font.
  build: {
    outDir: '../../dist/web/editor',
    emptyOutDir: true,
    license: { fileName: 'licenses.txt' },
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
};
