/** The crowd of {@code load --visitors}: people with the sale's page open, from their first view to payment. */
@NullMarked
package dev.stampede.cli.visitors;

import org.jspecify.annotations.NullMarked;
