package dev.stampede.order.inventory;

import dev.stampede.contracts.inventory.Allocation;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The table {@code allocations}. Lock a sale's ledger before changing its rows. */
@Mapper
interface AllocationMapper {

    @Select("SELECT * FROM allocations")
    List<Allocation> all();

    @Select("SELECT * FROM allocations WHERE sale_id = #{saleId} AND product_id = #{productId}")
    Optional<Allocation> find(long saleId, long productId);

    @Insert("REPLACE INTO allocations VALUES (#{saleId}, #{productId}, #{units}, #{revision})")
    void save(Allocation allocation);

    @Delete("DELETE FROM allocations WHERE sale_id = #{saleId} AND product_id = #{productId}")
    void delete(Allocation allocation);
}
