/** A crowd of buyers: which purchases it sends and when, and what it saw of the answers. */
@NullMarked
package dev.stampede.cli.crowd;

import org.jspecify.annotations.NullMarked;
