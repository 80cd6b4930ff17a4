// Jest would load and warm up GraphQL, Prisma and all of src/ again for each test file, in a sandbox that only mocks
// need. That costs more than the tests do. This runtime leaves loading to Node, so that a worker does it once.
const { AsyncLocalStorage } = require('node:async_hooks');
const { register } = require('node:module');
const { pathToFileURL } = require('node:url');
const { default: Runtime } = require('jest-runtime');

register('./loader.mjs', pathToFileURL(__filename));
process.setSourceMapsEnabled(true);

// Jest leaves a store switched on for each test file, and before Node 24 every one of them slows every later promise.
const stores = new Set();
const { run } = AsyncLocalStorage.prototype;
AsyncLocalStorage.prototype.run = function (...args) {
  stores.add(this);
  return run.apply(this, args);
};

const { prepareStackTrace } = Error;
let fileCount = 0;

module.exports = class SharingRuntime extends Runtime {
  #file = ++fileCount;

  /** Loads `test` and `expect` beside the values that they judge, with no memory of the last file's tests. */
  requireInternalModule(path) {
    delete require.cache[path];
    globalThis[Symbol.for('EVENT_HANDLERS')] = undefined;
    return require(path);
  }

  setGlobalsForRuntime(globals) {
    globalThis.jestGlobals = globals;
  }

  unstable_shouldLoadAsEsm() {
    return true;
  }

  unstable_importModule(path) {
    // Node has the source maps, so it must word the stacks.
    Error.prepareStackTrace = prepareStackTrace;
    return import(`${pathToFileURL(path)}?file=${this.#file}`);
  }

  teardown() {
    for (const store of stores) store.disable();
    stores.clear();
    super.teardown();
  }
};
