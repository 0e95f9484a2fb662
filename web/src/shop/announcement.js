import { Store } from "../lib/store.js";

/** @type {Store<{ text: string, path: string } | undefined>} The outcome of work that ended after its page was left. */
export const announcement = new Store(undefined);

/**
 * @param {string} text
 * @param {string} path of the page that has more
 */
export const announce = (text, path) => announcement.set({ text, path });

/** @param {string} text of an announcement whose cause has gone */
export const withdraw = (text) => announcement.value?.text === text && announcement.set(undefined);
