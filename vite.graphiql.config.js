export default {
  root: 'web/graphiql',
  base: '/graphiql/',
  logLevel: 'error',
  worker: { format: 'es' },
  build: { outDir: '../../dist/web/graphiql', emptyOutDir: true, license: { fileName: 'licenses.txt' } },
};
