package dev.stampede.labs.strategies;

/** One way to take a unit of stock. Many threads call it at once. */
interface Strategy {

    /** True if the buyer got a unit. */
    boolean buy(int buyerId);
}
