package dev.stampede.catalog.search;

import com.google.common.base.Splitter;
import dev.stampede.contracts.error.ErrorCode;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** The words of a search. They are folded as the indexed text is, so that case, accents and width do not matter. */
public record SearchWords(List<String> words) {
    private static final int MAX_LENGTH = 500;
    private static final Pattern ACCENTS_AND_INVISIBLES = Pattern.compile("[\\p{M}\\p{Cf}]");
    private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");

    private static final Pattern NEEDLESS_SPACE = Pattern.compile("(?<![A-Z]) | (?![A-Z])");

    /** Punctuation around words, and a hyphen between letters. "1,000" and a SKU such as "TR-42" stay whole. */
    private static final Pattern SEPARATORS = Pattern.compile(
            "[\";!?()、。「」『』《》]|(?<!\\d),|,(?!\\d)|(?<=\\p{L})[-/](?=\\p{L})|(?<!\\p{Alnum})'|['.:](?!\\S)");

    /** The ending of an English plural. A word is found inside a longer one, so BATTER finds both BATTERY and BATTERIES. */
    private static final Pattern PLURAL =
            Pattern.compile("^([A-Z]{3,}?)(?:(?<=[A-Z]{4})IES|(?<=SS|X|CH|SH)ES|(?<![SU])S)$");

    /** A control character, so no word of a search can contain it. */
    static final String WORD_START = "\t";

    public static SearchWords of(String typed) {
        String folded = fold(typed);
        if (folded.length() > MAX_LENGTH) {
            throw ErrorCode.TOO_LONG.exception("q", MAX_LENGTH);
        }
        String separated = SEPARATORS.matcher(folded).replaceAll(" ");
        return new SearchWords(Splitter.on(SPACES)
                .omitEmptyStrings()
                .splitToStream(separated.isBlank() ? folded : separated)
                .map(word -> PLURAL.matcher(word).replaceFirst("$1"))
                .distinct()
                .toList());
    }

    public boolean isEmpty() {
        return words.isEmpty();
    }

    /** A product's text as it is indexed. Only a space between two Latin words stays, so "Mate60" finds "Mate 60". */
    static String indexed(String text) {
        return NEEDLESS_SPACE
                .matcher(SPACES.matcher(fold(text)).replaceAll(" "))
                .replaceAll("");
    }

    /**
     * Each word of a name with the next two, behind a mark. So "MatePad" finds "Mate Pad", and "rum" does not find
     * "Paper umbrella".
     */
    static Stream<String> runTogether(String name) {
        List<String> parts = Splitter.on(' ').splitToList(indexed(name));
        return IntStream.range(0, parts.size() - 1)
                .mapToObj(i -> WORD_START + String.join("", parts.subList(i, Math.min(i + 3, parts.size()))));
    }

    private static String fold(String text) {
        String unaccented = ACCENTS_AND_INVISIBLES
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        // Korean syllables are put together again.
        // Lucene folds what Unicode does not take apart, such as ø and curly quotes.
        char[] letters = Normalizer.normalize(unaccented, Normalizer.Form.NFC).toCharArray();
        char[] plain = new char[4 * letters.length];
        int length = ASCIIFoldingFilter.foldToASCII(letters, 0, plain, 0, letters.length);
        return new String(plain, 0, length).toUpperCase(Locale.ROOT);
    }
}
