/** The inventory, which order keeps and the catalog edits. */
@NullMarked
package dev.stampede.contracts.inventory;

import org.jspecify.annotations.NullMarked;
