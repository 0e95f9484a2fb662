/** A lean HTTP client on Netty: one thread, and one request at a time on each connection. */
@NullMarked
package dev.stampede.cli.http;

import org.jspecify.annotations.NullMarked;
