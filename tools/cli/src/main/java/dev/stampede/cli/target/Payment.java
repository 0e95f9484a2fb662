package dev.stampede.cli.shop;

/** How one buyer's try to pay ended. */
public sealed interface Payment {
    record Made() implements Payment {}

    /** The order, or its transaction at the provider, was closed first. */
    record TooLate() implements Payment {}

    /** Money may or may not have moved. */
    record Failed(String reason) implements Payment {}
}
