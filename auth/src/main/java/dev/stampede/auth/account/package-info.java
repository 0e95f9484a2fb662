/** Accounts, their names and their passwords. */
@NullMarked
package dev.stampede.auth.account;

import org.jspecify.annotations.NullMarked;
