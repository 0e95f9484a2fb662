package dev.stampede.catalog.cache;

/** Something with entries that are worth loading before a crowd asks for them. */
public interface Warmable {

    /** Returns how many entries it loaded. */
    int warmUp();
}
