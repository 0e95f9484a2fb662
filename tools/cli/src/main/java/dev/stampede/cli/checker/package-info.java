/** The soak's checker. It judges each promise without the help of the shop's own audit. */
@NullMarked
package dev.stampede.cli.soak.check;

import org.jspecify.annotations.NullMarked;
