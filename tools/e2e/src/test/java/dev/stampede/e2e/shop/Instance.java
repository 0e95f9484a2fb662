package dev.stampede.e2e.shop;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Workspace;
import java.util.ArrayList;
import java.util.List;

/** One process of one service, run from its jar. */
public final class Instance {

    private final Program program;
    private final int port;
    private final int healthPort;
    private boolean frozen;

    Instance(String service, String name, int port, String zone, List<String> settings) {
        this.port = port;
        this.healthPort = service.equals("gateway") ? Workspace.freePort() : port;
        var arguments = new ArrayList<>(settings);
        arguments.add("--server.port=" + port);
        arguments.add("--management.server.port=" + healthPort);
        arguments.add("--stampede.secrets=" + Workspace.SECRETS.resolve(service));
        program = Jars.program(service, name, arguments).with("TZ", zone);
    }

    private Instance(Program program, int port) {
        this.program = program;
        this.port = port;
        this.healthPort = port;
    }

    /** The process behind the control room's "Send a crowd". It runs from the cli's jar, and is no Spring service. */
    public static Instance crowd(int port, String gatewayUrl, String... moreArguments) {
        var arguments = new ArrayList<>(List.of(
                "crowd-server",
                "--port=" + port,
                "--secrets=" + Workspace.SECRETS.resolve("crowd"),
                "--url=" + gatewayUrl));
        arguments.addAll(List.of(moreArguments));
        return new Instance(Jars.program("cli", "crowd", arguments), port);
    }

    public Client client() {
        return new Client(url(), null);
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** Where it answers health checks and Prometheus. */
    public String managementAddress() {
        return "127.0.0.1:" + healthPort;
    }

    public Program program() {
        return program;
    }

    public void kill() {
        program.kill();
        frozen = false;
    }

    /** It keeps its connections and answers nothing, until {@link Shop#heal}. */
    public void freeze() {
        program.signal("STOP");
        frozen = true;
    }

    public void revive() {
        if (frozen) {
            program.signal("CONT");
            frozen = false;
        } else if (!program.isAlive()) {
            program.start();
        }
    }

    public void awaitReady() {
        var health = new Client("http://" + managementAddress(), null);
        program.awaitReady(
                () -> health.once("GET", "/actuator/health/readiness", null).status() == 200);
    }
}
