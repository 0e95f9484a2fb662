package dev.stampede.auth.profile;

import dev.stampede.contracts.error.ErrorCode;
import java.net.IDN;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads an e-mail address as people type it. */
final class EmailAddresses {

    static final int MAX_LENGTH = 254;

    private static final String WORD = "[a-z0-9#$&'*+/=?^_`{|}~-]++";
    private static final Pattern ONE_ADDRESS =
            Pattern.compile(WORD + "(\\." + WORD + ")*+@[a-z0-9-]++(\\.[a-z0-9-]++)++");

    private EmailAddresses() {}

    /** In lower case and in ASCII. Anything but one plain address ends the request as a 400, so it can go into a header. */
    static String parse(String typed) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
        int domainAt = text.lastIndexOf('@') + 1;
        String address;
        try {
            address = text.substring(0, domainAt) + IDN.toASCII(text.substring(domainAt), IDN.USE_STD3_ASCII_RULES);
        } catch (IllegalArgumentException noDomain) {
            address = "";
        }
        if (address.length() > MAX_LENGTH || !ONE_ADDRESS.matcher(address).matches()) {
            throw ErrorCode.NOT_AN_EMAIL_ADDRESS.exception("email");
        }
        return address;
    }
}
