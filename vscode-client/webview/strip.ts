// The overview strip: the whole document in the height of the panel.

import type { Overview } from "../src/protocol";
import { clamp } from "./dom";

/** The least height, in pixels, of a band of rows and of the slider. */
const BAND = 3;
const SLIDER = 12;

interface Band {
  uncertainty: number;
  doubtful: number;
}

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
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    const pen = this.canvas.getContext("2d");
    const step = height / this.overview.confidences.length;
    if (!pen || !Number.isFinite(step) || !step) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(this.canvas);

    const size = Math.ceil(BAND / step);
    const bands = summarise(this.overview, size);
    const worst = Math.max(1, ...bands.map((band) => band.doubtful));
    const [unsure, doubt] = [style.getPropertyValue("--unsure"), style.getPropertyValue("--doubt")];
    bands.forEach((band, index) => {
      const top = Math.min(index * size * step, height - BAND);
      pen.globalAlpha = clamp(band.uncertainty / size, 0, 1);
      pen.fillStyle = unsure;
      pen.fillRect(0, top, width, size * step);
      pen.globalAlpha = 1;
      pen.fillStyle = doubt;
      const length = band.doubtful && Math.max(BAND, (width * band.doubtful) / worst);
      pen.fillRect(0, top, length, size * step);
    });

    const extent = Math.max((last + 1 - first) * step, SLIDER);
    const slider = [0.5, Math.min(first * step, height - extent), width - 1, extent] as const;
    pen.fillStyle = style.getPropertyValue("--slider");
    pen.strokeStyle = style.getPropertyValue("--vscode-descriptionForeground");
    pen.fillRect(...slider);
    pen.strokeRect(...slider);
  }
}

/** Totals for each run of `size` lines. Marking every doubtful row would paint a long file solid. */
function summarise({ confidences, doubtful }: Overview, size: number): Band[] {
  const count = Math.ceil(confidences.length / size);
  const bands = Array.from({ length: count }, () => ({ uncertainty: 0, doubtful: 0 }));
  confidences.forEach((confidence, line) => {
    const band = bands[Math.floor(line / size)];
    if (band) band.uncertainty += 1 - (confidence ?? 1);
  });
  for (const line of doubtful) {
    const band = bands[Math.floor(line / size)];
    if (band) band.doubtful += 1;
  }
  return bands;
}
