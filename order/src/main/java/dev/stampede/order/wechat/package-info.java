/** WeChat Pay v3, Native and H5, through its official SDK. No other package sees the SDK. */
@NullMarked
package dev.stampede.order.wechat;

import org.jspecify.annotations.NullMarked;
