package dev.stampede.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.stampede.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual points only at what exists. */
class DocsTest {
    private static final Path ROOT = Repository.ROOT;
    private static final Set<String> NOT_SOURCES = Set.of(".git", ".stampede", "target", "node_modules");

    private static List<Path> sources;

    @BeforeAll
    static void listTheSources() {
        sources = under(ROOT).toList();
    }

    static Stream<Path> pages() {
        return sources.stream().filter(file -> file.toString().endsWith(".md"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void allThatAPageNamesExists(Path page) {
        assertThat(missingIn(page)).isEmpty();
    }

    @Test
    void eachKindOfMistakeIsFound(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("page.md"), """
                # A `good` title
                [a](#a-good-title) [b](#no-title) [c](gone.md) [d][defined] [e][undefined] [`Unlinked`]
                `DocsTest`, `GoneTest`, `purchase.lua`, `gone.lua`, `infra/run-jar`, `infra/gone`
                ./stampede up, ./stampede upp

                [defined]: page.md
                """);
        assertThat(missingIn(page))
                .containsExactlyInAnyOrder(
                        "#no-title", "gone.md", "undefined", "`Unlinked`", "GoneTest", "gone.lua", "infra/gone", "upp");
    }

    @Test
    void eachReadmeListsEveryPageInItsLanguageIfThereIsOne() {
        var english = pages().filter(page -> page.getParent().equals(ROOT.resolve("docs")) && !isChinese(page))
                .toList();

        assertThat(ROOT.resolve("README.md"))
                .content(UTF_8)
                .contains(english.stream()
                        .map(page -> "(docs/" + page.getFileName())
                        .toList());
        assertThat(ROOT.resolve("README.zh-CN.md"))
                .content(UTF_8)
                .contains(english.stream()
                        .map(page -> "(docs/" + (Files.exists(twinOf(page)) ? twinOf(page) : page).getFileName())
                        .toList());
    }

    static Stream<Path> studyPages() {
        var labs = pages().filter(page -> page.startsWith(ROOT.resolve("docs/labs")) && !isChinese(page));
        String table = all("(?s)\\| To study \\|(.*?)\n\n", read(ROOT.resolve("README.md")))
                .findFirst()
                .orElseThrow();
        // The glossary has both languages on one page.
        var others = all("]\\((docs/[\\w-]+\\.md)\\)", table)
                .filter(page -> !page.contains("glossary"))
                .map(ROOT::resolve);
        return Stream.of(Stream.of(ROOT.resolve("README.md")), labs, others).flatMap(some -> some);
    }

    @ParameterizedTest
    @MethodSource("studyPages")
    void aStudyPageHasAChineseTwinWithTheSameSections(Path page) {
        assertThat(twinOf(page)).content(UTF_8).containsPattern("\\p{IsHan}").contains("(" + page.getFileName() + ")");
        assertThat(page).content(UTF_8).contains("(" + twinOf(page).getFileName() + ")");
        assertThat(all("(?m)^(##+) ", read(twinOf(page))))
                .containsExactlyElementsOf(all("(?m)^(##+) ", read(page)).toList());
    }

    private static boolean isChinese(Path page) {
        return page.toString().endsWith(".zh-CN.md");
    }

    private static Path twinOf(Path page) {
        return page.resolveSibling(page.getFileName().toString().replace(".md", ".zh-CN.md"));
    }

    private static List<String> missingIn(Path page) {
        String text = read(page);
        String usage = read(ROOT.resolve("stampede"));
        return Stream.of(
                        all("(?m)(?:]\\(|^\\[[^]]+]: )(?!https?:)([^)\\s]+)", text)
                                .filter(link -> !leadsSomewhere(page, link)),
                        all("(?:`]\\[|[a-z]]\\[|\\[(?=`[^]]+`](?![(\\[:])))([^]]+)]", text)
                                .filter(label -> !text.contains("\n[" + label + "]: ")),
                        all("`([A-Z]\\w+Test|[\\w-]+\\.(?:lua|java|js|conf))`", text)
                                .filter(name -> sources.stream()
                                        .noneMatch(file -> file.endsWith(name) || file.endsWith(name + ".java"))),
                        all("(?<![\\w/])(infra/[\\w./-]*\\w)", text).filter(path -> !Files.exists(ROOT.resolve(path))),
                        all("\\./stampede ([a-z][a-z-]*)", text).filter(name -> !usage.contains("\n  " + name + " ")))
                .flatMap(names -> names)
                .toList();
    }

    private static boolean leadsSomewhere(Path page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1
                        || all("(?m)^#+ (.+)", read(target))
                                .map(DocsTest::anchorOf)
                                .anyMatch(parts[1]::equals));
    }

    /** As GitHub makes it. */
    private static String anchorOf(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "").replace(' ', '-');
    }

    private static Stream<String> all(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }

    private static Stream<Path> under(Path path) {
        String[] names = path.toFile().list((_, name) -> !NOT_SOURCES.contains(name));
        return names == null ? Stream.of(path) : Stream.of(names).flatMap(name -> under(path.resolve(name)));
    }

    private static String read(Path file) {
        return contentOf(file.toFile(), UTF_8);
    }
}
