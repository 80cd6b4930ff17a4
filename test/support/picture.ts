import { decode } from 'fast-png';
import { expect } from '@jest/globals';

export const [RED, GREEN] = [0, 1];

/** For red and for green, the middle of the pixels of only that colour: from -1 to 1 across, and on that scale upwards. */
export function spotsOf(png) {
  const { width, height, channels, data } = decode(png);
  return [RED, GREEN].map((colour) => {
    const pixels = [];
    for (let at = 0; at < data.length; at += channels)
      if (data[at + colour] > 90 && data[at + 1 - colour] < 25 && data[at + 2] < 25)
        pixels.push(at / channels);
    const mean = (of) => pixels.reduce((sum, pixel) => sum + of(pixel) + 0.5, 0) / pixels.length;
    return [
      (2 * mean((pixel) => pixel % width)) / width - 1,
      (height - 2 * mean((pixel) => Math.floor(pixel / width))) / width,
    ];
  });
}

export async function spotsIn(canvas) {
  const { width, height } = await canvas.boundingBox();
  expect(width / height).toBeCloseTo(16 / 9, 1);
  return spotsOf(await canvas.screenshot());
}
