// One classic script, since a site opened from disk cannot load modules.
export default {
  root: 'web/site',
  logLevel: 'error',
  oxc: { jsx: { importSource: 'preact' } },
  build: {
    outDir: '../../dist/web/site',
    emptyOutDir: true,
    license: { fileName: 'licenses.txt' },
    lib: {
      entry: 'main.ts',
      formats: ['iife'],
      name: 'cutsceneSite',
      fileName: () => 'site.js',
      cssFileName: 'site',
    },
  },
};
