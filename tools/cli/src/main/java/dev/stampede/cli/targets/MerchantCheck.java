package dev.stampede.cli.targets;

import java.util.List;

/** What came of a one-fen order at the payment provider: its steps, up to the first that failed. */
public record MerchantCheck(boolean ok, String tradeNumber, List<Step> steps) {
    public record Step(String name, boolean ok, String detail) {}
}
