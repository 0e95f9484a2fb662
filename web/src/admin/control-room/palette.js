/** @import { Phrase } from "../../lib/i18n.js" */

export const COLOURS = {
  green: "#3ecfb2",
  blue: "#6ea8fe",
  amber: "#f7b844",
  coral: "#ff7b6b",
  violet: "#b79cff",
  grey: "#93a0b8",
};

/** @type {[answer: string, label: Phrase, colour: string][]} */
export const ANSWERS = [
  ["reserved", "Reserved", COLOURS.green],
  ["waiting", "Joined the line", COLOURS.violet],
  ["refused", "Refused by Redis", COLOURS.amber],
  ["sold_out_at_gateway", "Answered at the gateway", COLOURS.blue],
  ["rate_limited", "Stopped by the limiter", COLOURS.grey],
  ["unavailable", "Unavailable", COLOURS.coral],
];
