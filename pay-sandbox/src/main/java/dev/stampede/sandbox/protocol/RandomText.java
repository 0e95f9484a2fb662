package dev.stampede.sandbox.protocol;

import java.security.SecureRandom;

/** Unguessable codes, nonces and ids. */
public final class RandomText {

    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomText() {}

    public static String letters(int length) {
        return from("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", length);
    }

    public static String digits(int length) {
        return from("0123456789", length);
    }

    private static String from(String alphabet, int length) {
        var text = new StringBuilder(length);
        RANDOM.ints(length, 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
        return text.toString();
    }
}
