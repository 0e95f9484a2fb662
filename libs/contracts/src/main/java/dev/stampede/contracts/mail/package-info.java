/** What order and auth say to each other about a buyer's mail. */
@NullMarked
package dev.stampede.contracts.mail;

import org.jspecify.annotations.NullMarked;
