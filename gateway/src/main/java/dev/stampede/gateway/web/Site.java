package dev.stampede.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import dev.stampede.common.api.Gzip;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * What a browser loads: one page, and a bundle of files in a folder that is named by their version.
 *
 * @param bundle by name: one script and one stylesheet, and a second script for the admin
 * @param icons by name: the SVG files that lie beside the page
 */
record Site(String version, File page, Map<String, File> bundle, Map<String, File> icons) {

    /** Ready to be sent. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes it.
    record File(String type, String etag, byte[] plain, byte[] gzipped) {
        static File of(String type, String text) {
            byte[] plain = text.getBytes(UTF_8);
            String etag = "W/\"" + Hashing.crc32c().hashBytes(plain) + "\"";
            return new File(type + ";charset=UTF-8", etag, plain, Gzip.compress(plain, Deflater.BEST_COMPRESSION));
        }
    }

    /** By the name that the pages import, where each is in its jar. A star is its version; htm's jar cannot be searched. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "preact",
            "webjars/preact/*/dist/preact.module.js",
            "preact/hooks",
            "webjars/preact/*/hooks/dist/hooks.module.js",
            "htm",
            "_static/htm/3.1.1/dist/htm.module.js",
            "qr-creator",
            "webjars/qr-creator/*/dist/qr-creator.es6.min.js",
            "uplot",
            "webjars/uplot/*/dist/uPlot.esm.js",
            "uplot.css",
            "webjars/uplot/*/dist/uPlot.min.css");

    private static final List<String> STYLESHEETS =
            List.of("styles/base.css", "styles/shop.css", "styles/admin.css", "uplot.css");

    /** {@code location} is that of {@code web/src}, as Spring names resources. */
    static Site read(String location) throws IOException {
        var modules = new ScriptBundle(name -> sourceOf(location, name));
        String script = "export const modules = {};" + modules.take("app.js");
        // app.js imports this one when an admin's page is opened.
        String admin = "import { modules } from '../app.js';" + modules.take("admin/admin.js")
                + "export const { Admin } = modules['admin/admin.js'];";
        String stylesheet =
                STYLESHEETS.stream().map(name -> sourceOf(location, name)).collect(joining("\n"));
        String version = Hashing.sha256()
                .hashString(script + admin + stylesheet, UTF_8)
                .toString()
                .substring(0, 16);
        return new Site(
                version,
                File.of("text/html", sourceOf(location, "index.html").replace("{version}", version)),
                Map.of(
                        "app.js",
                        File.of("text/javascript", script),
                        "admin/admin.js",
                        File.of("text/javascript", admin),
                        "style.css",
                        File.of("text/css", stylesheet)),
                readIcons(location));
    }

    private static Map<String, File> readIcons(String location) throws IOException {
        var icons = new HashMap<String, File>();
        for (Resource icon : new PathMatchingResourcePatternResolver().getResources(location + "*.svg")) {
            icons.put(requireNonNull(icon.getFilename()), File.of("image/svg+xml", icon.getContentAsString(UTF_8)));
        }
        return icons;
    }

    private static String sourceOf(String location, String name) {
        var resources = new PathMatchingResourcePatternResolver();
        try {
            Resource file = LIBRARIES.containsKey(name)
                    ? resources.getResources("classpath*:META-INF/resources/" + LIBRARIES.get(name))[0]
                    : resources.getResource(location + name);
            return file.getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("The pages need " + name + ", which cannot be read", e);
        }
    }
}
