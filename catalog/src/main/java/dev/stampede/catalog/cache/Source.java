package dev.stampede.catalog.cache;

import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/**
 * What a cache holds, and where it comes from.
 *
 * @param type the only class that its JSON is ever read as
 * @param hot whether an expired entry is still served while it is refreshed
 * @param mayExist false for an id that surely has no value
 */
record Source<V>(String name, Class<V> type, boolean hot, LongPredicate mayExist, LongFunction<Optional<V>> query) {}
