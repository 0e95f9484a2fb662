package dev.stampede.seckill.admission;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Locale;

/** Codes such as {@code 7KQM-X3RT-W9FD}: 59 random bits, with no letter that looks like a digit. */
final class InvitationCodes {

    private static final String ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
    private static final int LENGTH = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    private InvitationCodes() {}

    static String random() {
        String letters = RANDOM.ints(LENGTH, 0, ALPHABET.length())
                .mapToObj(index -> ALPHABET.substring(index, index + 1))
                .collect(joining());
        return String.join("-", Splitter.fixedLength(4).split(letters));
    }

    /** The form that is stored. Letter case, spaces, dashes and the full-width letters of a Chinese keyboard do not matter. */
    static String normalize(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .replaceAll("[\\s\\p{Pd}]", "")
                .toUpperCase(Locale.ROOT);
    }
}
