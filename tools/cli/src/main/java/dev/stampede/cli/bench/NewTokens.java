package dev.stampede.cli.bench;

import dev.stampede.cli.targets.Buyer;
import java.util.AbstractList;
import java.util.List;

/**
 * The same buyers round after round, with one more space before their tokens in each. The gateway knows a token by its
 * whole header, so it checks every one of these afresh. Signing so many real tokens would take minutes.
 */
final class NewTokens extends AbstractList<Buyer> {
    /** By then the gateway's cache has long dropped the first round. */
    private static final int ROUNDS = 200;

    private final List<Buyer> buyers;
    private long used;

    NewTokens(List<Buyer> buyers) {
        this.buyers = buyers;
    }

    /** Makes the list start after the tokens that a run has sent. */
    void skip(long count) {
        used += count;
    }

    @Override
    public Buyer get(int index) {
        long n = used + index;
        Buyer buyer = buyers.get((int) (n % buyers.size()));
        int spaces = 1 + (int) (n / buyers.size() % ROUNDS);
        return new Buyer(buyer.id(), " ".repeat(spaces) + buyer.token(), buyer.expiresAt());
    }

    @Override
    public int size() {
        return ROUNDS * buyers.size();
    }
}
