package dev.stampede.sandbox.trade;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface PaymentCodeMapper extends BaseMapper<PaymentCodeMapper.PaymentCode> {

    /** A row of {@code codes}. Replaced codes are kept, to tell them from unknown ones. */
    @TableName("codes")
    record PaymentCode(@TableId(type = IdType.INPUT) String codeUrl, String outTradeNo) {}
}
