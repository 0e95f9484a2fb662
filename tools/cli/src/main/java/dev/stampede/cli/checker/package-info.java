/** Judges a run's history against what the shop has stored. It trusts no verdict of the shop's own audit. */
@NullMarked
package dev.stampede.cli.checker;

import org.jspecify.annotations.NullMarked;
