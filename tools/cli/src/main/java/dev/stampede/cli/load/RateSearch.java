package dev.stampede.cli.load;

/** Chooses the rates to try: doubles until one fails, then halves the gap until it is a tenth of the rate. */
final class RateSearch {
    private final int lowest;
    private final int highest;
    private int rate;
    private int bestPassed;
    private int leastFailed = Integer.MAX_VALUE;

    RateSearch(int first, int lowest, int highest) {
        this.rate = first;
        this.lowest = lowest;
        this.highest = highest;
    }

    int rate() {
        return rate;
    }

    void record(boolean passed) {
        if (passed) {
            bestPassed = rate;
        } else {
            leastFailed = rate;
        }
        rate = leastFailed == Integer.MAX_VALUE ? Math.min(2 * rate, highest) : (bestPassed + leastFailed) / 2;
    }

    boolean isDone() {
        boolean nothingLeftToTry = rate == bestPassed;
        boolean nothingPasses = bestPassed == 0 && rate < lowest;
        boolean closeEnough = leastFailed - bestPassed <= bestPassed / 10;
        return nothingLeftToTry || nothingPasses || closeEnough;
    }
}
