package dev.stampede.catalog.name;

import dev.stampede.contracts.stream.SaleTerms;
import org.jspecify.annotations.Nullable;

/** A product's name with its option, such as "Trail shoe · EU 42". */
public final class FullName {

    private FullName() {}

    public static String of(String name, @Nullable String optionName) {
        if (optionName == null || name.endsWith(" " + optionName)) {
            return name;
        }
        String suffix = " · " + optionName;
        int room = Math.min(name.codePointCount(0, name.length()), SaleTerms.MAX_NAME_LENGTH - suffix.length());
        return name.substring(0, name.offsetByCodePoints(0, room)) + suffix;
    }
}
