// The player's renderer, with three.js. The site and the editor fetch it only when they have something to draw.
export default {
  root: 'web/renderer',
  logLevel: 'error',
  build: {
    outDir: '../../dist/web/site',
    emptyOutDir: false,
    license: { fileName: 'player.licenses.txt' },
    lib: { entry: 'renderer.ts', formats: ['es'], fileName: () => 'player.js' },
    rolldownOptions: { output: { minify: true } },
  },
};
