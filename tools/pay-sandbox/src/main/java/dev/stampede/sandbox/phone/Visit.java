package dev.stampede.sandbox.phone;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a visitor's link or form says besides the code.
 *
 * @param back the page of the shop that the visitor came from
 * @param returnsByItself whether a payment leads straight there, as an H5 link with {@code redirect_url} does
 */
record Visit(boolean chinese, String back, boolean returnsByItself) {
    /** A page of the storefront. Its host is dropped, so that a link cannot lead the buyer to another site. */
    private static final Pattern SHOP_PAGE = Pattern.compile("(?:https?://[^/]+)?(/(#/[\\w/]{0,200})?)");

    static Visit of(HttpServletRequest request) {
        String language = Objects.toString(
                request.getParameter("lang"), Objects.toString(request.getHeader("Accept-Language"), "en"));
        Optional<String> redirect = shopPage(request, "redirect_url").or(() -> shopPage(request, "redirectUrl"));
        String back = redirect.or(() -> shopPage(request, "back")).orElse("/");
        return new Visit(language.startsWith("zh"), back, redirect.isPresent());
    }

    String language() {
        return chinese ? "zh-CN" : "en";
    }

    private static Optional<String> shopPage(HttpServletRequest request, String parameter) {
        return Optional.ofNullable(request.getParameter(parameter))
                .map(SHOP_PAGE::matcher)
                .filter(Matcher::matches)
                .map(page -> page.group(1));
    }
}
