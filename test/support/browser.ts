import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, beforeAll } from '@jest/globals';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { browserOnPath } from '../../src/studio/browser.js';
import { describeIf } from './needs.js';

const require = createRequire(import.meta.url);

const executablePath = browserOnPath(process.env);

/** Shows as skipped where there is no Chromium on the PATH or in CUTSCENES_BROWSER. */
export const describeBrowser = describeIf(executablePath);

export interface Visit {
  page: Page;
  /** Console errors, uncaught exceptions, and requests for anything outside the site. */
  faults: string[];
}

/**
 * Starts a browser for the enclosing suite. `open` gives a fresh tab that may load only what lies under `root`. Without
 * `webGl` a scene's page opens on its plan, which is much cheaper than drawing in software.
 */
export function useBrowser({ webGl = true } = {}) {
  let browser: Browser;
  beforeAll(async () => {
    const { chromium }: typeof import('playwright-core') = require('playwright-core');
    browser = await chromium.launch({ executablePath, args: webGl ? [] : ['--disable-3d-apis'] });
  });
  afterAll(() => browser?.close());

  return async function open(root: string, options: BrowserContextOptions = {}): Promise<Visit> {
    const page = await browser.newPage(options);
    const faults: string[] = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    await page.route(
      (url) => !url.href.startsWith(root),
      (route) => {
        faults.push(`Outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    return { page, faults };
  };
}

/** The serious and critical findings of axe. It is evaluated, since the site's policy would refuse a script tag. */
export async function axeFindings(page: Page, { anyImpact = false } = {}): Promise<string[]> {
  await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
  // Preloading would fetch the style sheet, which the policy refuses too.
  const { violations } = await page.evaluate<import('axe-core').AxeResults>('axe.run({ preload: false })');
  return violations
    .filter(({ impact }) => anyImpact || impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} on ${page.url()}: ${html}`));
}
