package dev.stampede.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Where the parts of the shop are, and the secrets that open them to a fault. */
final class ShopParts {

    @Option(
            names = "--secrets",
            paramLabel = "FOLDER",
            required = true,
            description = "Has the files service-credential and redis-password.")
    Path secrets = Path.of("");

    @Option(
            names = "--part",
            paramLabel = "NAME=HOST:PORT,...",
            description = "Every instance of gateway, seckill, order, pay-sandbox or redis.")
    Map<String, String> addresses = new TreeMap<>();

    /** The same options, for another process. */
    List<String> asFlags() {
        var flags = new ArrayList<>(List.of("--secrets=" + secrets));
        addresses.forEach((name, list) -> flags.add("--part=" + name + "=" + list));
        return flags;
    }

    String secret(String name) {
        try {
            return Files.readString(secrets.resolve(name)).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A name that has several addresses, as compose gives a scaled service, is that many instances. One with none is down. */
    List<InetSocketAddress> instancesOf(String name) {
        Failure.when(!addresses.containsKey(name), "the crowd process was not told where " + name + " is");
        return Stream.of(requireNonNull(addresses.get(name)).split(","))
                .map(address -> URI.create("//" + address))
                .flatMap(ShopParts::lookUp)
                .toList();
    }

    private static Stream<InetSocketAddress> lookUp(URI address) {
        try {
            return Stream.of(InetAddress.getAllByName(address.getHost()))
                    .map(ip -> new InetSocketAddress(ip, address.getPort()));
        } catch (UnknownHostException stopped) {
            return Stream.empty();
        }
    }
}
