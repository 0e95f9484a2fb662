package dev.stampede.gateway.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.testkit.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class SiteRouteTest {
    private static final SiteSource SOURCE = new SiteSource("");

    @AutoClose("disposeNow")
    private static final DisposableServer SERVER = serve(SOURCE);

    private final TestClient browser = new TestClient(SERVER.port());
    private final String bundle = "/web/bundle-" + SOURCE.site().block().version();

    @Test
    void thePageNamesItsBundleWhateverTheQuery() {
        var page = browser.get("/?from=wechat").expect(200);

        assertThat(page.response().body()).contains(bundle + "/app.js");
        assertThat(page.header("Content-Type")).isEqualTo("text/html;charset=UTF-8");
        assertThat(page.header("Cache-Control")).isEqualTo("no-cache");
        assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'none'");
        assertThat(browser.send("HEAD", "/", "").expect(200).header("Content-Length"))
                .isNotEmpty()
                .isEqualTo(page.header("Content-Length"));
    }

    @Test
    void aBundleIsCachedOnlyUnderItsOwnVersion() {
        assertThat(browser.get(bundle + "/admin/admin.js").expect(200).header("Cache-Control"))
                .contains("immutable");
        assertThat(browser.get("/web/bundle-0123/app.js").expect(200).header("Cache-Control"))
                .isEqualTo("no-store");
        browser.get(bundle + "/nothing.js").expectProblem(404, "not_found", "");
    }

    @Test
    void anIconIsCompressedOnlyForThoseWhoAcceptThat() {
        var plain = browser.get("/web/logo.svg").expect(200);
        var compressed = browser.withHeader("Accept-Encoding", "gzip").get("/web/logo.svg");

        assertThat(plain.response().body()).contains("<svg");
        assertThat(plain.header("Content-Type")).startsWith("image/svg+xml");
        assertThat(compressed.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(compressed.header("Vary")).isEqualTo("Accept-Encoding");
    }

    @Test
    void aBrowserThatHasAnIconIsNotSentItAgain() {
        var withCopy =
                browser.withHeader("If-None-Match", browser.get("/web/logo.svg").header("ETag"));

        withCopy.get("/web/logo.svg").expect(304);
        withCopy.get("/web/no-picture.svg").expect(200);
    }

    @Test
    void pagesThatCannotBeBuiltAreAProblem(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("index.html"), "The scripts are missing.");
        DisposableServer broken = serve(new SiteSource(folder.toString()));
        try {
            new TestClient(broken.port()).get("/").expectProblem(500, "internal_error", "");
        } finally {
            broken.disposeNow();
        }
    }

    private static DisposableServer serve(SiteSource source) {
        return HttpServer.create()
                .host("127.0.0.1")
                .route(new SiteRoute(source)::apply)
                .bindNow();
    }
}
