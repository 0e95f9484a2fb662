/** The labs. The broken code of this project lives here, on purpose, and nowhere else. */
@NullMarked
package dev.stampede.labs;

import org.jspecify.annotations.NullMarked;
