import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, LaunchOptions } from 'playwright-core';
import { InputError } from '../core/input-error.js';

export type Environment = Partial<Record<string, string>>;

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome', 'msedge'];
/** Playwright knows where these install themselves. */
const CHANNELS = ['chrome', 'msedge'];

export function browserOnPath({ CUTSCENES_BROWSER, PATH = '' }: Environment): string | undefined {
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const files = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name + suffix)));
  return CUTSCENES_BROWSER || files.find(existsSync);
}

/** Starts a browser that the user already has, with no window and a profile of its own. */
export async function launchBrowser(env: Environment): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  const executablePath = browserOnPath(env);
  const choices: LaunchOptions[] = executablePath
    ? [{ executablePath }]
    : CHANNELS.map((channel) => ({ channel }));
  let cause = '';
  for (const choice of choices) {
    try {
      // On Linux the sandbox cannot start in a container, or for root.
      const chromiumSandbox = process.platform !== 'linux';
      // Without the flag, a browser with no window draws in software.
      return await chromium.launch({
        ...choice,
        args: ['--enable-gpu'],
        chromiumSandbox,
        handleSIGINT: false,
      });
    } catch (error) {
      cause = (error as Error).message.replace(/^\S+: /, '').split('\n')[0] ?? '';
    }
  }
  const what = executablePath ? `${executablePath} does not start (${cause})` : 'none of them was found';
  throw new InputError(
    'NO_BROWSER',
    `Pictures and video are drawn in Chrome, Edge or Chromium, and ${what}. Install one, or put the path of its program in CUTSCENES_BROWSER.`,
  );
}
