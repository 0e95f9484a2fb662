/** The process behind the control room's "Send a crowd". It runs only in demo mode. */
@NullMarked
package dev.stampede.cli.demo;

import org.jspecify.annotations.NullMarked;
