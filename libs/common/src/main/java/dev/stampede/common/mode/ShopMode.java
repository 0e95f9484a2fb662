package dev.stampede.common.mode;

import java.util.Locale;
import java.util.Optional;
import org.springframework.core.env.Environment;

/** A shop is a demo or real for life. Each service is told which, and those with a MySQL schema hold it to their data. */
public enum ShopMode {
    DEMO("a demo"),
    REAL("a real shop");

    private final String description;

    ShopMode(String description) {
        this.description = description;
    }

    public static ShopMode of(boolean demo) {
        return demo ? DEMO : REAL;
    }

    /** What {@code STAMPEDE_DEMO} says, if it says anything. */
    public static Optional<ShopMode> askedIn(Environment environment) {
        String text = environment.getProperty("stampede.demo", "");
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "" -> Optional.empty();
            case "true" -> Optional.of(DEMO);
            case "false" -> Optional.of(REAL);
            default -> throw new IllegalStateException("STAMPEDE_DEMO must be true or false, not '" + text + "'.");
        };
    }

    /** There is no default, because a service cannot see the data of the others. */
    public static ShopMode requiredIn(Environment environment) {
        return askedIn(environment)
                .orElseThrow(
                        () -> new IllegalStateException(
                                "A service that you start yourself needs STAMPEDE_DEMO: true for a demo, false for a real shop."));
    }

    public boolean isDemo() {
        return this == DEMO;
    }

    /** Stops the start if a shop of this mode is asked to be the other. */
    public void refuseChangeTo(ShopMode asked) {
        if (asked != this) {
            throw new IllegalStateException(
                    ("This shop is %s, and can never become %s. To start it, set STAMPEDE_DEMO=%b."
                                    + " For %2$s, start a new shop with a MySQL and a Redis of its own:"
                                    + " use another STAMPEDE_HOME, compose project (-p) or Helm release.")
                            .formatted(description, asked.description, isDemo()));
        }
    }
}
