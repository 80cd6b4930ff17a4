import type { PictureOrder } from '../../src/render/film.js';
import { captionAt, type SpokenLine } from '../../src/render/spoken-line.js';
import type { Crop } from '../../src/stage/portrait.js';
import { ASPECT } from '../../src/stage/stage.js';
import type { Renderer } from '../renderer/renderer.js';

export const NO_CAMERA_NOW = 'The catalog has no camera for this moment.';

export interface FilmedScreen {
  renderer: Renderer;
  lines?: readonly SpokenLine[];
  title?: string;
}

/** As shares of the picture's height. They are those of player.css. */
const LETTERS = { caption: 0.046, title: 0.036, label: 0.026 };
const LINE_SPACING = 1.25;
const JPEG_QUALITY = 0.85;

/** Draws one or two screens at any moment and size, with their words, on one canvas. No clock runs it. */
export class Film {
  readonly canvas: OffscreenCanvas;
  readonly #pen: OffscreenCanvasRenderingContext2D;
  /** Of one screen. Encoders need it to be even. */
  readonly #width: number;

  constructor(
    private readonly screens: FilmedScreen[],
    private readonly height: number,
    private readonly crop?: Crop,
  ) {
    this.#width = crop ? height : 2 * Math.round((height * ASPECT) / 2);
    this.canvas = new OffscreenCanvas(this.#width * screens.length, height);
    this.#pen = this.canvas.getContext('2d', { alpha: false }) as OffscreenCanvasRenderingContext2D;
  }

  draw(timeMs: number): void {
    const [pen, width, { height }] = [this.#pen, this.#width, this];
    this.screens.forEach(({ renderer, lines = [], title = '' }, index) => {
      const { canvas, labels, isBlind } = renderer.frameAt(timeMs, width, height, this.crop);
      pen.setTransform(1, 0, 0, 1, index * width, 0);
      pen.drawImage(canvas, 0, 0, width, height);
      if (this.crop) return;
      for (const { text, colour, x, y } of labels) this.#write(text, LETTERS.label, x, y, colour);
      if (isBlind) this.#write(NO_CAMERA_NOW, LETTERS.title, width / 2, height / 2);
      this.#write(title, LETTERS.title, width / 2, 0.07 * height);
      this.#write(captionAt(lines, timeMs), LETTERS.caption, width / 2, 0.95 * height);
    });
  }

  picture({ timeMs, type }: PictureOrder): Promise<Blob> {
    this.draw(timeMs);
    return this.canvas.convertToBlob({ type, quality: JPEG_QUALITY });
  }

  /** Centred on `x`, with its last row standing on `y`. */
  #write(text: string, share: number, x: number, y: number, colour = '#fff'): void {
    if (!text) return;
    const [pen, size] = [this.#pen, share * this.height];
    pen.font = `600 ${size}px system-ui, sans-serif`;
    [pen.textAlign, pen.textBaseline, pen.lineJoin] = ['center', 'bottom', 'round'];
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, '#000', size / 6];
    const rows = text.split('\n').flatMap((paragraph) => this.#wrapped(paragraph));
    rows.reverse().forEach((row, index) => {
      pen.strokeText(row, x, y - index * size * LINE_SPACING);
      pen.fillText(row, x, y - index * size * LINE_SPACING);
    });
  }

  /** Breaks after a space, or between the signs of a script that has no spaces. */
  #wrapped(paragraph: string): string[] {
    const rows = [''];
    for (const word of paragraph.split(/(?<=[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?!\p{P})/u)) {
      const longer = rows.at(-1) + word;
      if (this.#pen.measureText(longer).width > 0.88 * this.#width) rows.push(word);
      else rows[rows.length - 1] = longer;
    }
    return rows.map((row) => row.trim());
  }
}
