package dev.stampede.cli.targets;

/** How busy one of the shop's processes is. {@code cores} is 1 for a process that keeps one core busy. */
public record ProcessUsage(String name, double cores) {
    public String describe() {
        return "%s %.2f".formatted(name, cores);
    }
}
