package dev.stampede.gateway.web;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The pages' sources: in the jar, or in the folder that {@code stampede.web-folder} names. An edit there shows at the next reload. */
@Component
class SiteSource {

    private final @Nullable Path folder;
    private final Mono<Site> site;

    /** When each file of the folder had last changed, by the time the site was built. */
    private Map<Path, Long> builtFrom = Map.of();

    private @Nullable Site built;

    SiteSource(@Value("${stampede.web-folder:}") String folderName) {
        // A folder that is mounted into a container may be closed to the container's user.
        boolean readable = !folderName.isEmpty() && Files.isReadable(Path.of(folderName, "index.html"));
        folder = readable ? Path.of(folderName) : null;
        // Looking at the files blocks, so it runs on another thread, and a crowd shares one look.
        site = Mono.fromCallable(this::buildIfEdited)
                .subscribeOn(Schedulers.boundedElastic())
                .cache(Duration.ofMillis(200));
    }

    Mono<Site> site() {
        return site;
    }

    /** As Spring names resources. */
    String location() {
        return folder == null ? "classpath:/web/" : folder.toUri().toString();
    }

    private synchronized Site buildIfEdited() throws IOException {
        Map<Path, Long> changeTimes = changeTimes();
        if (built == null || !changeTimes.equals(builtFrom)) {
            built = Site.read(location());
            builtFrom = changeTimes;
        }
        return built;
    }

    private Map<Path, Long> changeTimes() throws IOException {
        if (folder == null) {
            return Map.of();
        }
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.collect(
                    Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
        }
    }
}
