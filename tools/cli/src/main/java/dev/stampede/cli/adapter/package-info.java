/** Any seckill that speaks HTTP, as a short YAML file describes it. See {@code docs/grading.md}. */
@NullMarked
package dev.stampede.cli.adapter;

import org.jspecify.annotations.NullMarked;
