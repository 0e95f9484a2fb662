import { useLayoutEffect, useState } from "preact/hooks";

/**
 * A value that the whole page shares.
 * @template T
 */
export class Store extends EventTarget {
  /** @param {T} value */
  constructor(value) {
    super();
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * A store's value. The component is drawn again when that changes.
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => {
    const changed = () => setValue(store.value);
    store.addEventListener("change", changed);
    return () => store.removeEventListener("change", changed);
  }, [store]);
  return store.value;
}
