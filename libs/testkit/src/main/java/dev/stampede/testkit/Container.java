package dev.stampede.testkit;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.MountableFile;

/** A container on a fixed host port, which therefore stays the same when the container is killed and started. */
final class Container extends GenericContainer<Container> {

    Container(String image, int hostPort, int port) {
        super(image);
        addFixedExposedPort(hostPort, port);
    }

    Container withFile(Path file, String target) {
        return withCopyFileToContainer(MountableFile.forHostPath(file, 0644), target);
    }

    Server asServer() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        return new Server() {
            @Override
            public void start() {
                if (getContainerId() == null) {
                    Container.this.start();
                } else {
                    getDockerClient().startContainerCmd(getContainerId()).exec();
                }
            }

            @Override
            public void kill() {
                getDockerClient().killContainerCmd(getContainerId()).exec();
                await().until(() -> !isRunning());
            }

            @Override
            public boolean isAlive() {
                return isRunning();
            }

            @Override
            public String log() {
                return getLogs();
            }
        };
    }
}
