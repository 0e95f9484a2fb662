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
        // One call for all characters, because each call to SecureRandom is slow.
        byte[] random = new byte[length];
        RANDOM.nextBytes(random);
        var text = new StringBuilder(length);
        for (byte next : random) {
            text.append(alphabet.charAt(Math.floorMod(next, alphabet.length())));
        }
        return text.toString();
    }
}
