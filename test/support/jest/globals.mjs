// Stands in for @jest/globals, which only Jest's own loader can give.
export const { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, test } =
  globalThis.jestGlobals;
