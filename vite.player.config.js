// The site's 3D player: a second classic script, which a page fetches only when it is asked to show something.
export default {
  root: 'web/player',
  logLevel: 'error',
  build: {
    outDir: '../../dist/web/site',
    emptyOutDir: false,
    license: { fileName: 'player.licenses.txt' },
    lib: {
      entry: 'global.ts',
      formats: ['iife'],
      name: 'cutscenePlayer',
      fileName: () => 'player.js',
      cssFileName: 'player',
    },
  },
};
