// Module hooks that let Node import the TypeScript of src/, web/ and test/.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformFileSync } from '@swc/core';

const TESTS = new URL('../..', import.meta.url).href;
const GLOBALS = new URL('globals.mjs', import.meta.url).href;
const TYPESCRIPT = /\.tsx?(\?|$)/;

function sourceOf(specifier, parentURL) {
  if (specifier === '@jest/globals') return GLOBALS;
  if (!specifier.startsWith('.') || !TYPESCRIPT.test(parentURL)) return specifier;
  const sources = ['.ts', '.tsx'].map((end) => new URL(specifier.replace(/\.js$/, end), parentURL));
  return sources.find(existsSync)?.href ?? specifier;
}

export async function resolve(specifier, context, nextResolve) {
  const { parentURL = '' } = context;
  const found = await nextResolve(sourceOf(specifier, parentURL), context);
  // Each test file gets its own copy of the helpers, since they hold state and declare hooks.
  const isHelper = found.url.startsWith(TESTS) && parentURL.startsWith(TESTS);
  return isHelper ? { ...found, url: found.url + new URL(parentURL).search } : found;
}

const compiled = new Map();

export function load(url, context, nextLoad) {
  if (!TYPESCRIPT.test(url)) return nextLoad(url, context);
  const path = fileURLToPath(url);
  if (!compiled.has(path))
    compiled.set(path, transformFileSync(path, { sourceMaps: 'inline', inlineSourcesContent: false }).code);
  return { format: 'module', source: compiled.get(path), shortCircuit: true };
}
