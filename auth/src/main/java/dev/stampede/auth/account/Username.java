package dev.stampede.auth.account;

import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.text.UnicodeSetSpanner;
import dev.stampede.contracts.error.ErrorCode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A name as its owner typed it, and as it is compared: {@code " Alice"}, {@code "ALICE"} and the full-width
 * {@code "Ａｌｉｃｅ"} of a Chinese keyboard are one name. So are two names that differ only in what shows nothing.
 */
record Username(String text, String key) {
    private static final int MAX_LENGTH = 64;
    private static final Predicate<String> HAS_CONTROLS =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]").asPredicate();

    /** Unicode's property for what a font does not draw: variation selectors, Hangul fillers and so on. */
    private static final UnicodeSetSpanner NOT_DRAWN =
            new UnicodeSetSpanner(new UnicodeSet("[:Default_Ignorable_Code_Point:]").freeze());

    /** U+2800 is the blank Braille cell. A page draws a run of spaces as one. */
    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\x{2800}]+");

    static Username of(String typed) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC).strip();
        if (text.isEmpty() || text.codePointCount(0, text.length()) > MAX_LENGTH) {
            throw ErrorCode.WRONG_LENGTH.exception("username", 1, MAX_LENGTH);
        }
        if (HAS_CONTROLS.test(text)) {
            throw ErrorCode.INVISIBLE_CHARACTERS.exception("username");
        }
        return new Username(text, keyOf(text));
    }

    /** Also for a part of a name. */
    static String keyOf(String typed) {
        return firstReleaseKeyOf(
                BLANKS.matcher(NOT_DRAWN.deleteFrom(firstReleaseKeyOf(typed))).replaceAll(" "));
    }

    /** Older accounts have this key. It converts to upper case first, so that ß equals ss and ς equals σ. */
    static String firstReleaseKeyOf(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .strip()
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    }
}
