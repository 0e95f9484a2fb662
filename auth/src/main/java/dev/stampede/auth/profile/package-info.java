/** What a shopper can do with their account: its password, its e-mail address, and erasing it. */
@NullMarked
package dev.stampede.auth.profile;

import org.jspecify.annotations.NullMarked;
