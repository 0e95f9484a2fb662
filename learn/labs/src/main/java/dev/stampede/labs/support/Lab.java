package dev.stampede.labs.support;

/** One lesson. It does a thing the broken way and the right way, and notes what it measured. */
public interface Lab {
    void run(LabServers servers, Results results) throws Exception;
}
