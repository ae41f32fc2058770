// The overview strip: the whole document in the height of the panel.

import type { Overview } from "../src/protocol";
import { clamp } from "./dom";

/** The least height, in pixels, of a doubtful row's mark and of the slider. */
const MARK = 3;
const SLIDER = 12;

export class Strip {
  overview: Overview = { version: 0, confidences: [], doubtful: [] };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    onSeek: (line: number) => void,
  ) {
    const seek = (event: PointerEvent) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const count = this.overview.confidences.length;
      onSeek(clamp(Math.floor((event.offsetY / canvas.clientHeight) * count), 0, count - 1));
    };
    canvas.addEventListener("pointermove", seek);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      seek(event);
    });
  }

  paint([first, last]: [number, number]): void {
    const { confidences, doubtful } = this.overview;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    const pen = this.canvas.getContext("2d");
    if (!pen || !confidences.length) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(this.canvas);
    const step = height / confidences.length;
    const fill = (from: number, to: number, least: number) => {
      const size = Math.max((to - from) * step, least);
      pen.fillRect(0, Math.min(from * step, height - size), width, size);
    };

    // Where rows share a pixel, the least confident one shows.
    pen.fillStyle = style.getPropertyValue("--unsure");
    const perPixel = Math.ceil(1 / step);
    for (let line = 0; line < confidences.length; line += perPixel) {
      const lowest = confidences.slice(line, line + perPixel).reduce<number>((a, b) => Math.min(a, b ?? 1), 1);
      pen.globalAlpha = 1 - lowest;
      fill(line, line + perPixel, 1);
    }
    pen.globalAlpha = 1;
    pen.fillStyle = style.getPropertyValue("--doubt");
    let reached = -1;
    for (const line of doubtful) {
      if (line < reached) continue;
      fill(line, line + 1, MARK);
      reached = line + perPixel;
    }
    pen.fillStyle = style.getPropertyValue("--slider");
    fill(first, last + 1, SLIDER);
  }
}
