package dev.stampede.contracts.cart;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.Comparator;
import java.util.List;

/** Some units of one product. Its price is the catalog's, at checkout. */
public record CartLine(long productId, int quantity) {

    /** Names what a cart holds. Two carts with the same products and quantities have the same revision. */
    public static String revisionOf(List<CartLine> lines) {
        Hasher hasher = Hashing.sha256().newHasher();
        lines.stream()
                .sorted(Comparator.comparingLong(CartLine::productId))
                .forEach(line -> hasher.putLong(line.productId()).putInt(line.quantity()));
        return hasher.hash().toString().substring(0, 16);
    }
}
