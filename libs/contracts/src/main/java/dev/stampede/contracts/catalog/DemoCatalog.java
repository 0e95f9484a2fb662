package dev.stampede.contracts.catalog;

/** What other services may assume of a fresh demo shop. */
public final class DemoCatalog {

    /** The demo's products have the ids from 1 to this. */
    public static final int PRODUCTS = 12;

    /** It has sizes as variants. */
    public static final long SHOES = 4;

    public static final long WATCH = 9;

    private DemoCatalog() {}
}
