package dev.stampede.gateway.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorefrontTest {
    private static final String POLICY = "Content-Security-Policy";

    @Test
    void anEditInTheFolderShowsAtTheNextRequest(@TempDir Path folder) throws IOException {
        Path index = Files.writeString(folder.resolve("index.html"), "<script type=\"importmap\">{}</script>");
        var storefront = new Storefront(folder.toString());
        var before = storefront.page();

        Files.writeString(index, "<script type=\"importmap\">{ }</script>秒杀");

        var after = storefront.page();
        assertThat(after.getBody()).endsWith("秒杀");
        assertThat(after.getHeaders().getFirst(POLICY))
                .isNotEqualTo(before.getHeaders().getFirst(POLICY));
    }

    @Test
    void aFolderWithoutThePageLeavesThePagesOfTheJar(@TempDir Path folder) throws IOException {
        assertThat(new Storefront(folder.toString()).page().getBody())
                .contains("importmap")
                .isEqualTo(new Storefront("").page().getBody());
    }
}
