package dev.stampede.cli.fault;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.stampede.cli.terminal.Failure;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** A Linux TUN device: a network interface whose IP packets this process reads and writes. Java has no API for one. */
@SuppressWarnings("restricted") // It calls the C library.
final class Tun {
    private static final int O_RDWR = 2;
    private static final long TUNSETIFF = 0x400454ca;
    private static final short IFF_TUN_NO_PI = 0x1001;
    private static final int MAX_PACKET = 65_535;

    private static final FunctionDescriptor TRANSFER = FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG);
    private static final MethodHandle OPEN = function("open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    private static final MethodHandle IOCTL = function(
            "ioctl", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS), Linker.Option.firstVariadicArg(2));
    private static final MethodHandle READ = function("read", TRANSFER);
    private static final MethodHandle WRITE = function("write", TRANSFER);

    private final MemorySegment incoming = Arena.global().allocate(MAX_PACKET);
    private final MemorySegment outgoing = Arena.global().allocate(MAX_PACKET);
    private final int file;

    Tun(String name) {
        MemorySegment request = Arena.global().allocate(40);
        request.setString(0, name);
        request.set(JAVA_SHORT, 16, IFF_TUN_NO_PI);
        try {
            file = (int) OPEN.invokeExact(Arena.global().allocateFrom("/dev/net/tun"), O_RDWR);
            Failure.when((int) IOCTL.invokeExact(file, TUNSETIFF, request) < 0, "this machine gives no TUN device");
        } catch (Throwable e) {
            throw new Failure("could not open /dev/net/tun: " + e.getMessage());
        }
    }

    /** Waits for the next packet that the interface sends. For one thread. */
    byte[] read() {
        long length = transfer(READ, incoming, MAX_PACKET);
        Failure.when(length < 0, "a TUN device has gone");
        return incoming.asSlice(0, length).toArray(ValueLayout.JAVA_BYTE);
    }

    /** The packet is lost if the interface is down. For one thread. */
    void write(byte[] packet) {
        outgoing.copyFrom(MemorySegment.ofArray(packet));
        var _ = transfer(WRITE, outgoing, packet.length);
    }

    private long transfer(MethodHandle function, MemorySegment buffer, long length) {
        try {
            return (long) function.invokeExact(file, buffer, length);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle function(String name, FunctionDescriptor signature, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature, options);
    }
}
