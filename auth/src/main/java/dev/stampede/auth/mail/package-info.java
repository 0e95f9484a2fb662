/** Mail to buyers. It waits in {@link dev.stampede.auth.mail.MailOutbox}, and is written only when it is sent. */
@NullMarked
package dev.stampede.auth.mail;

import org.jspecify.annotations.NullMarked;
