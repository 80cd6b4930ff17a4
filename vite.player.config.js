// Its licence asks that every copy says where the source is, and a published site has no NOTICE.txt.
const MEDIABUNNY =
  '/*! Holds Mediabunny, under the Mozilla Public License 2.0. Source: https://github.com/Vanilagy/mediabunny */';

// The player's renderer, with three.js, and its video encoder. The site and the editor fetch each only when it is needed.
export default {
  root: 'web/renderer',
  logLevel: 'error',
  build: {
    outDir: '../../dist/web/site',
    emptyOutDir: false,
    license: { fileName: 'player.licenses.txt' },
    lib: {
      entry: { player: 'renderer.ts', 'player.video': 'video.ts' },
      formats: ['es'],
      fileName: (_, name) => `${name}.js`,
    },
    rolldownOptions: {
      output: { minify: true, postBanner: ({ name }) => (name === 'player.video' ? MEDIABUNNY : '') },
    },
  },
};
