package dev.stampede.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class SiteTest {

    @Test
    void anEditInTheFolderShowsAtAReloadUnderANewName(@TempDir Path folder) throws IOException {
        FileSystemUtils.copyRecursively(Path.of("../web/src"), folder);
        var source = new SiteSource(folder.toString());
        String before = source.site().block().version();

        Files.writeString(folder.resolve("lib/clock.js"), "// 秒杀", StandardOpenOption.APPEND);

        await().until(() -> !source.site().block().version().equals(before));
        Site site = source.site().block();
        assertThat(new String(site.bundle().get("app.js").plain(), UTF_8)).contains("// 秒杀");
        assertThat(new String(site.page().plain(), UTF_8)).contains("bundle-" + site.version() + "/app.js");
    }

    @Test
    void aFolderWithoutThePageLeavesThePagesOfTheJarWhereAShoppersCodeIsUnder100Kilobytes(@TempDir Path folder) {
        Site site = new SiteSource(folder.toString()).site().block();

        assertThat(site.bundle().get("app.js").gzipped().length
                        + site.bundle().get("style.css").gzipped().length)
                .isBetween(10_000, 100_000);
        assertThat(new String(site.bundle().get("app.js").plain(), UTF_8)).doesNotContain("modules[\"admin/");
    }

    @Test
    void aModuleComesOnceAndAfterThoseThatItImports() {
        var sources = Map.of(
                "app.js", "import { a as b } from \"./lib/a.js\";\nimport c from \"c\";\nb(c);",
                "lib/a.js", "import c from \"c\";\nexport function a() {}",
                "c", "var x=1;export{x as y};export default x;");

        assertThat(new ScriptBundle(sources::get).take("app.js"))
                .containsOnlyOnce("var x=1")
                .containsSubsequence("exported.default = x", "{ y: x }", "function a()", "const { a: b }", "b(c)");
    }

    @Test
    void aCycleAndAnUnknownFormAreRefusedByName() {
        assertThatThrownBy(() -> new ScriptBundle(_ -> "import { a } from \"./a.js\";").take("a.js"))
                .hasMessageContaining("a.js imports itself");
        assertThatThrownBy(() -> new ScriptBundle(_ -> "export let count = 0;").take("a.js"))
                .hasMessageContaining("a.js has a form that the bundle does not know: export let count");
    }
}
