import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { html } from "../../lib/html.js";
import { COLOURS } from "./palette.js";

/** @typedef {{ label: string, colour: string, values: (number | null)[] }} Series */

const HEIGHT = 210;

/** @param {{ title: string, times: number[], series: Series[] }} props times are in seconds since the epoch */
export function Chart({ title, times, series }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const plot = useRef(/** @type {uPlot | undefined} */ (undefined));

  useEffect(() => {
    const element = /** @type {HTMLDivElement} */ (box.current);
    const made = (plot.current = new uPlot(options(series, element.clientWidth), undefined, element));
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, []);
  useEffect(() => plot.current?.setData([times, ...series.map(({ values }) => values)]));

  return html`<div class="chart" ref=${box} role="img" aria-label=${title} />`;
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
