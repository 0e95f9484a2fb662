/** The shop's HTTP API, as a client sees it. */
@NullMarked
package dev.stampede.cli.shop;

import org.jspecify.annotations.NullMarked;
