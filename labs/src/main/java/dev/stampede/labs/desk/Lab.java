package dev.stampede.labs.desk;

/** One lesson. It does a thing the broken way and the right way, and notes what it measured. */
public interface Lab {
    void run(Desk desk, Results results) throws Exception;
}
