package dev.stampede.common.usage;

import java.util.List;

/** Measures some processes. */
public interface UsageSource {
    /** Blocks for the length of {@link ProcessUsage#SAMPLE}. */
    List<ProcessUsage> sample() throws InterruptedException;
}
