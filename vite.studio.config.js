// The player with no controls, for the commands that draw.
export default {
  root: 'web/studio',
  logLevel: 'error',
  oxc: { jsx: { importSource: 'preact' } },
  build: {
    outDir: '../../dist/web/studio',
    emptyOutDir: true,
    license: { fileName: 'licenses.txt' },
    lib: { entry: 'main.ts', formats: ['iife'], name: 'studio', fileName: () => 'studio.js' },
  },
};
