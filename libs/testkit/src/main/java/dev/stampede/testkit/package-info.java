/** Real Redis and MySQL for tests: in containers if a Docker engine answers, else the servers on the PATH. */
@NullMarked
package dev.stampede.testkit;

import org.jspecify.annotations.NullMarked;
