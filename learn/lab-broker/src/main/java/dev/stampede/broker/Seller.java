package dev.stampede.broker;

import java.util.function.Consumer;

/** One way to take a unit and queue its order. */
interface Seller {

    /** It calls {@code afterTaking} as soon as the unit is taken. That is where the lab kills it. */
    void sell(String buyer, Runnable afterTaking) throws Exception;

    /** Starts to hand the queued orders to {@code store}. */
    void consume(Consumer<String> store) throws Exception;
}
