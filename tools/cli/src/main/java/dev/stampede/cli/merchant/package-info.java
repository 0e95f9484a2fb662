/** The command that checks a merchant's payment settings. */
@NullMarked
package dev.stampede.cli.merchant;

import org.jspecify.annotations.NullMarked;
