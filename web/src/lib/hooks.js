/** @import { Page } from "../../api/types.js" */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, withQuery } from "./api.js";
import { now } from "./clock.js";
import { oncePerSeries } from "./double-click.js";
import { Refusal, spread } from "./http.js";
import { go, here, parameter } from "./router.js";
import { Store, useStore } from "./store.js";

/** A tab in the background stops polling, except for its user's places in line. */
export const visible = new Store(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));

const RETRY_MILLIS = 2000;

/**
 * @template T
 * @typedef {{ data?: T, error?: unknown, reload: () => void }} Resource
 */

/**
 * The reply to a GET. The request is repeated every `everyMillis`, and after a temporary failure, but never while one is
 * under way. While it fails, `data` keeps the last good reply. `replace` takes the same data from a write's reply, and
 * `markOutdated` asks for one more request, at the pace of polling.
 * @param {string | null | undefined | false} path nothing is read without one
 * @param {number} [everyMillis]
 * @param {{ inBackgroundToo?: boolean, readAgainOn?: string }} [options] a change of `readAgainOn` replaces a request under way
 * @returns {Resource<any> & { replace: (data: unknown) => void, markOutdated: () => void }}
 */
export function useResource(path, everyMillis, { inBackgroundToo = false, readAgainOn = "" } = {}) {
  const [state, setState] = useState(
    /** @type {{ path?: string, data?: unknown, error?: unknown, sentAt?: number }} */ ({}),
  );
  const [version, setVersion] = useState(0);
  const [outdatedAt, setOutdatedAt] = useState(0);
  const underWay = useRef(false);
  const reload = () => setVersion((last) => last + 1);
  const paused = !useStore(visible) && everyMillis !== undefined && !inBackgroundToo;

  // A layout effect cleans up at once. A plain effect does so a frame later, and could accept an outdated reply.
  useLayoutEffect(() => {
    if (!path) return setState({});
    if (paused) return;
    let wanted = true;
    const sentAt = performance.now();
    underWay.current = true;
    /** @param {(last: typeof state) => typeof state} update */
    function settle(update) {
      if (!wanted) return;
      underWay.current = false;
      setState(update);
    }
    call("GET", path).then(
      (data) => settle(() => ({ path, data, sentAt })),
      (error) => settle((last) => ({ path, data: last.path === path ? last.data : undefined, error })),
    );
    return () => (wanted = false);
  }, [path, paused, version, readAgainOn]);

  // Once the latest request has its reply, plan the next.
  useLayoutEffect(() => {
    if (paused || state.path !== path || underWay.current) return;
    const { error, sentAt = 0 } = state;
    let wait;
    if (error instanceof Refusal && error.isTemporary)
      wait = spread(Math.max(RETRY_MILLIS, error.retryAfterSeconds * 1000));
    else if (!error && everyMillis) wait = sentAt + everyMillis - performance.now();
    else if (!error && outdatedAt > sentAt) wait = sentAt + RETRY_MILLIS - performance.now();
    else return;
    const timer = setTimeout(reload, wait);
    return () => clearTimeout(timer);
  }, [state, path, paused, version, readAgainOn, everyMillis, outdatedAt]);

  /** @param {unknown} data */
  function replace(data) {
    if (underWay.current) return reload(); // That request's reply may be older.
    setState((last) => (last.path === path ? { path, data, sentAt: performance.now() } : last));
  }

  const actions = { reload, replace, markOutdated: () => setOutdatedAt(performance.now()) };
  return state.path === path ? { data: state.data, error: state.error, ...actions } : actions;
}

/**
 * @template T
 * @typedef {Resource<Page<T>> & { back?: () => void, forward?: () => void }} Paged
 */

/**
 * One page of a list at a time. The cursors that lead to it are in the page's URL, so Back and reload keep the page.
 * @param {string} path
 * @param {number} [size]
 * @param {number} [everyMillis]
 * @param {string} [name] of the URL's parameter, for a second list on a page
 * @returns {Paged<any>}
 */
export function usePaged(path, size = 20, everyMillis = undefined, name = "page") {
  const cursors = parameter(name).split("~").filter(Boolean);
  const page = useResource(withQuery(path, { limit: String(size), cursor: cursors.at(-1) }), everyMillis);
  /** @type {(trail: string[]) => () => void} */
  const turnTo = (trail) => () => go(here({ [name]: trail.join("~") }));
  return {
    ...page,
    back: cursors.length ? turnTo(cursors.slice(0, -1)) : undefined,
    forward: page.data?.next ? turnTo([...cursors, page.data.next]) : undefined,
  };
}

/** Runs a button's work, ignores clicks while it runs, and remembers its outcome. */
export function useAction() {
  const [state, setState] = useState(/** @type {{ busy?: boolean, done?: boolean, error?: unknown }} */ ({}));
  const running = useRef(false);
  /** @param {() => Promise<unknown>} work */
  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await oncePerSeries(work);
      setState({ done: true });
    } catch (error) {
      setState({ error });
    } finally {
      running.current = false;
    }
  }
  return { ...state, run, reset: () => setState({}) };
}

/** The shop's time. The component is drawn again ten times a second. */
export function useNow() {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 100);
    return () => clearInterval(timer);
  }, []);
  return now();
}

/**
 * A ref for an element that replaces a button that was just pressed. It takes the focus, and scrolls into view.
 * @param {unknown} stage what the element shows; the focus is taken again when that changes
 */
export function useTakenFocus(stage) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!document.activeElement?.matches("body, main")) return;
    element.current?.focus({ preventScroll: true });
    element.current?.scrollIntoView({ block: "nearest" });
  }, [stage]);
  return element;
}

/**
 * Calls back when the user returns from another tab or window.
 * @param {() => void} callback
 */
export function useReturn(callback) {
  useEffect(() => {
    const returned = () => document.hidden || callback();
    const stop = new AbortController();
    addEventListener("focus", returned, stop);
    document.addEventListener("visibilitychange", returned, stop);
    return () => stop.abort();
  }, []);
}
