package dev.stampede.e2e.deploy;

import dev.stampede.testkit.Certificate;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real Kubernetes API server with its etcd, on loopback. It checks and stores what it is given, and runs no pod. */
final class ApiServer implements AutoCloseable {
    private final Path folder = Workspace.folder("kubernetes");
    private final Path kubeconfig = folder.resolve("kubeconfig");
    private final Program etcd;
    private final Program server;
    private int commands;

    ApiServer() throws IOException {
        String etcdUrl = "http://127.0.0.1:" + Workspace.freePort();
        int port = Workspace.freePort();
        String token = UUID.randomUUID().toString();
        Certificate certificate = Certificate.create("kubernetes", "IP:127.0.0.1");
        Path tokens = Files.writeString(folder.resolve("tokens.csv"), token + ",admin,1,system:masters\n");
        Files.writeString(kubeconfig, """
                clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: "%s"}}]
                users: [{name: test, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test, namespace: shop}}]
                current-context: test
                """.formatted(port, certificate.file(), token));
        etcd = new Program(
                "etcd",
                List.of(
                        "etcd",
                        "--data-dir=" + folder.resolve("etcd"),
                        "--listen-client-urls=" + etcdUrl,
                        "--advertise-client-urls=" + etcdUrl,
                        "--listen-peer-urls=http://127.0.0.1:" + Workspace.freePort()));
        server = new Program(
                "kube-apiserver",
                List.of(
                        "kube-apiserver",
                        "--etcd-servers=" + etcdUrl,
                        "--bind-address=127.0.0.1",
                        "--advertise-address=127.0.0.1",
                        "--endpoint-reconciler-type=none",
                        "--secure-port=" + port,
                        "--tls-cert-file=" + certificate.file(),
                        "--tls-private-key-file=" + certificate.key(),
                        "--token-auth-file=" + tokens,
                        "--authorization-mode=RBAC",
                        "--service-cluster-ip-range=10.96.0.0/24",
                        "--service-account-issuer=https://test.invalid",
                        "--service-account-key-file=" + certificate.key(),
                        "--service-account-signing-key-file=" + certificate.key()));
        etcd.start();
        server.start();
        server.awaitReady(() -> run("kubectl get --raw /readyz").contains("ok"));
        run("kubectl create namespace shop && kubectl label namespace shop pod-security.kubernetes.io/warn=restricted");
    }

    /** Runs a line of bash in the repository, and returns what it printed. */
    String run(String line) {
        var command = new Program(
                        "kubernetes-" + ++commands,
                        List.of("bash", "-o", "pipefail", "-c", "cd \"$0\" && " + line, Repository.ROOT.toString()))
                .with("KUBECONFIG", kubeconfig.toString())
                .with("KUBECACHEDIR", folder.resolve("cache").toString());
        command.runToSuccess();
        return command.log();
    }

    JsonNode get(String what) {
        return JsonMapper.shared().readTree(run("kubectl get " + what + " --output json"));
    }

    @Override
    public void close() {
        server.kill();
        etcd.kill();
    }
}
