import htm from "htm";
import { h } from "preact";

/** Markup in a template string. What is put into it becomes text or an attribute, and is never parsed. */
export const html = htm.bind(h);
