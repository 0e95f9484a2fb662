import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { html } from "../../lib/html.js";
import { COLOURS } from "./palette.js";

/** @typedef {{ label: string, colour: string, values: (number | null)[] }} Series */

/** @typedef {{ label: string, from: number, until: number }} Mark a time that is shaded, such as that of a fault */

const HEIGHT = 210;

/** @param {{ title: string, kind: string, times: number[], series: Series[], marks: Mark[] }} props times are in seconds since the epoch */
export function ChartPanel({ title, kind, times, series, marks }) {
  const latestMarks = useRef(marks);
  latestMarks.current = marks;
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const plot = useRef(/** @type {uPlot | undefined} */ (undefined));

  useEffect(() => {
    const element = /** @type {HTMLDivElement} */ (box.current);
    const hooks = {
      draw: [(/** @type {uPlot} */ chart) => latestMarks.current.forEach((it, i) => drawMark(chart, it, i % 3))],
    };
    const made = (plot.current = new uPlot({ ...options(series, element.clientWidth), hooks }, undefined, element));
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, []);
  useEffect(() => plot.current?.setData([times, ...series.map(({ values }) => values)]));

  return html`<section class="panel ${kind}">
    <h2>${title}</h2>
    <div class="chart" ref=${box} role="img" aria-label=${[title, ...marks.map(({ label }) => label)].join(" · ")} />
    <p class="legend">
      ${series.map(({ label, colour }) => html`<span style=${{ "--colour": colour }}>${label}</span>`)}
    </p>
  </section>`;
}

/**
 * @param {uPlot} chart
 * @param {Mark} mark
 * @param {number} row of its label, so that neighbours do not overlap
 */
function drawMark(chart, { label, from, until }, row) {
  const { ctx: canvas, bbox } = chart;
  const left = Math.max(chart.valToPos(from, "x", true), bbox.left);
  const right = Math.min(chart.valToPos(until, "x", true), bbox.left + bbox.width);
  if (right < left) return;
  canvas.save();
  canvas.fillStyle = `${COLOURS.coral}30`;
  canvas.fillRect(left, bbox.top, Math.max(right - left, 2 * devicePixelRatio), bbox.height);
  Object.assign(canvas, { fillStyle: COLOURS.coral, textAlign: "left", textBaseline: "top" });
  canvas.font = `${12 * devicePixelRatio}px sans-serif`;
  const textLeft = Math.min(left + 4 * devicePixelRatio, canvas.canvas.width - canvas.measureText(label).width);
  canvas.fillText(label, textLeft, bbox.top + (3 + 15 * row) * devicePixelRatio);
  canvas.restore();
}

/**
 * @param {Series[]} series
 * @param {number} width
 * @returns {uPlot.Options}
 */
function options(series, width) {
  const axis = { stroke: COLOURS.grey, grid: { stroke: "#ffffff12", width: 1 }, ticks: { show: false } };
  return {
    width,
    height: HEIGHT,
    padding: [12, 30, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { y: { range: (_plot, _min, max) => [0, 1.1 * (max || 1)] } },
    axes: [{ ...axis, size: 28, space: 90, values: "{HH}:{mm}:{ss}" }, axis],
    series: [
      {},
      ...series.map(({ colour }) => ({ stroke: colour, fill: `${colour}26`, width: 2, points: { show: false } })),
    ],
  };
}
