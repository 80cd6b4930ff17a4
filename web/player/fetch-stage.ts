import type { Stage } from '../../src/stage/stage.js';
import { unpackStage } from '../../src/stage/transfer.js';

/** Takes a `stageUrl` of the API, or the address of a static site's stage. */
export async function fetchStage(url: string): Promise<Stage> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  const plain = new Response(response.body.pipeThrough(new DecompressionStream('gzip')));
  return unpackStage(new Uint8Array(await plain.arrayBuffer()));
}
