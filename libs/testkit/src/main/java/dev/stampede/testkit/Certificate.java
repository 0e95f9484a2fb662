package dev.stampede.testkit;

import java.nio.file.Path;
import java.util.List;

/** A self-signed certificate and its key, for a server with TLS. The certificate is also its own CA. */
public record Certificate(Path file, Path key) {

    /** {@code subject} is what it is good for, such as {@code IP:127.0.0.1}. */
    public static Certificate create(String name, String subject) {
        Path folder = Workspace.folder("certificates/" + name);
        var made = new Certificate(folder.resolve("fullchain.pem"), folder.resolve("privkey.pem"));
        new Program(
                        "openssl",
                        List.of(
                                "openssl",
                                "req",
                                "-x509",
                                "-newkey",
                                "rsa:2048",
                                "-nodes",
                                "-days",
                                "2",
                                "-subj",
                                "/CN=" + name,
                                "-addext",
                                "subjectAltName=" + subject,
                                "-out",
                                made.file.toString(),
                                "-keyout",
                                made.key.toString()))
                .runToSuccess();
        return made;
    }

    public String pem() {
        return Workspace.read(file);
    }

    /** The options with which redis-server speaks only TLS, on loopback. */
    public List<String> forRedis(int port) {
        return List.of(
                "--bind",
                "127.0.0.1",
                "--port",
                "0",
                "--tls-port",
                Integer.toString(port),
                "--tls-cert-file",
                file.toString(),
                "--tls-key-file",
                key.toString(),
                "--tls-ca-cert-file",
                file.toString(),
                "--tls-auth-clients",
                "no",
                "--tls-replication",
                "yes",
                "--tls-cluster",
                "yes");
    }
}
