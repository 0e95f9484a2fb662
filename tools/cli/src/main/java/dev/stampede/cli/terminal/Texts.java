package dev.stampede.cli.terminal;

import java.util.Locale;
import java.util.ResourceBundle;

/** The sentences of {@code grade}, from {@code grade.properties} and {@code grade_zh.properties}. */
public final class Texts {

    public static final Texts ENGLISH = new Texts(Locale.ROOT);
    public static final Texts CHINESE = new Texts(Locale.CHINESE);

    private final ResourceBundle bundle;

    private Texts(Locale locale) {
        bundle = ResourceBundle.getBundle("grade", locale);
    }

    public String get(String key, Object... arguments) {
        return String.format(Locale.ROOT, bundle.getString(key), arguments);
    }

    /** The text under {@code key.variant} if there is one, else that under {@code key}. */
    public String getFor(String key, String variant) {
        return get(bundle.containsKey(key + "." + variant) ? key + "." + variant : key);
    }
}
