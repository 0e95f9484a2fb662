/** Several hosts on one machine: network namespaces, with a delay between them. */
@NullMarked
package dev.stampede.cli.hosts;

import org.jspecify.annotations.NullMarked;
