// Runs in a browser. It draws a stage's frames and hands them to the browser's encoder, and does nothing else.
import { unpackStage } from '../../src/stage/transfer.js';
import { Renderer } from '../../web/renderer/renderer.js';

globalThis.encode = async (base64, { width, height, frames, bitrate }) => {
  const renderer = new Renderer(globalThis.document.createElement('div'));
  renderer.show(unpackStage(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))), 'lens');
  let encoded = 0;
  const encoder = new globalThis.VideoEncoder({ output: () => encoded++, error: console.error });
  encoder.configure({ codec: 'vp09.00.30.08', width, height, bitrate, framerate: 30 });
  for (let index = 0; index < frames; index++) {
    const { canvas } = renderer.frameAt((1000 * index) / 30, width, height);
    const frame = new globalThis.VideoFrame(canvas, { timestamp: (1e6 * index) / 30 });
    encoder.encode(frame);
    frame.close();
    if (encoder.encodeQueueSize > 3) await new Promise((resolve) => (encoder.ondequeue = resolve));
  }
  await encoder.flush();
  return encoded;
};
