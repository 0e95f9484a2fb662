/** The {@code grade} command: its stages, and the course that it builds and judges. */
@NullMarked
package dev.stampede.cli.grade;

import org.jspecify.annotations.NullMarked;
