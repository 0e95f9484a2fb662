package dev.stampede.auth.account;

import dev.stampede.common.api.Problem;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A name as its owner typed it, and as it is compared: {@code " Alice"}, {@code "ALICE"} and the full-width
 * {@code "Ａｌｉｃｅ"} of a Chinese keyboard are one name.
 */
record Username(String text, String key) {

    private static final int MAX_LENGTH = 64;
    private static final Predicate<String> INVISIBLE =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]").asPredicate();

    static Username of(String typed) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC).strip();
        if (text.isEmpty() || text.codePointCount(0, text.length()) > MAX_LENGTH) {
            throw Problem.of(400, "username must have 1 to " + MAX_LENGTH + " characters.")
                    .asException();
        }
        if (INVISIBLE.test(text)) {
            throw Problem.of(400, "username must not contain control or invisible characters.")
                    .asException();
        }
        return new Username(text, keyOf(text));
    }

    /** Also for a part of a name. It converts to upper case first, so that ß equals ss and ς equals σ. */
    static String keyOf(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .strip()
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    }
}
