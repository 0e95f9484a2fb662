package dev.stampede.sandbox.callback;

import dev.stampede.sandbox.protocol.WechatErrorCode;
import java.net.URI;
import java.net.URISyntaxException;

/** Where a callback may go. WeChat demands a public https address, which a shop on a laptop does not have. */
public final class NotifyUrl {

    private NotifyUrl() {}

    public static void check(String text) {
        if (text.length() > 255 || !isPlainHttp(text)) {
            throw WechatErrorCode.PARAM_ERROR.because(
                    "notify_url must be an http(s) address of at most 255 characters, with no query string.");
        }
    }

    private static boolean isPlainHttp(String text) {
        try {
            var url = new URI(text);
            return ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))
                    && url.getHost() != null
                    && url.getPort() <= 65_535
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
