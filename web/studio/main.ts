// The page that "cutscenes render" and "cutscenes site" draw in. src/studio/ drives it.
import { uint8ArrayToBase64 } from 'uint8array-extras';
import type { Order } from '../../src/render/film.js';
import { unpackScenery, unpackStage } from '../../src/stage/transfer.js';
import { Film, type FilmedScreen } from '../player/film.js';
import { lookOf } from '../player/set.js';
import { Renderer } from '../renderer/renderer.js';
import { record } from '../renderer/video.js';

declare function write(position: number, base64: string): Promise<void>;
declare function tell(share: number): Promise<void>;

/** Each keeps what it last showed, since a scene's pictures are ordered one after another. */
const shown: { renderer: Renderer; stage?: string; set?: string }[] = [];

const bytesAt = async (url: string): Promise<Uint8Array> =>
  new Uint8Array(await (await fetch(url)).arrayBuffer());

async function screenOf(wanted: Order['screens'][number], index: number): Promise<FilmedScreen> {
  const own = (shown[index] ??= { renderer: new Renderer(document.createElement('div')) });
  const { renderer } = own;
  if (own.stage !== wanted.stage || own.set !== wanted.set) {
    const stage = unpackStage(await bytesAt(wanted.stage));
    // Two models may share a name, and each is to be framed by itself.
    renderer.show(undefined, 'lens');
    renderer.show(stage, stage.camera.source ? 'lens' : 'orbit');
    renderer.showSet(wanted.set ? lookOf(stage, unpackScenery(await bytesAt(wanted.set))) : undefined);
    Object.assign(own, { stage: wanted.stage, set: wanted.set });
  }
  return { ...wanted, renderer };
}

async function draw(order: Order): Promise<void> {
  const screens = await Promise.all(order.screens.map(screenOf));
  const send = (position: number, bytes: Uint8Array<ArrayBuffer>): Promise<void> =>
    write(position, uint8ArrayToBase64(bytes));
  if (order.type === 'video/webm') {
    const film = new Film(screens, order.height);
    return record(order, { film, write: send, onProgress: (share) => void tell(share) });
  }
  const picture = await new Film(screens, order.height, order.crop).picture(order);
  await send(0, new Uint8Array(await picture.arrayBuffer()));
}

Object.assign(globalThis, { draw });
