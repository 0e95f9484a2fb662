package dev.stampede.seckill.admission;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The table {@code invitations}. Siblings share theirs, under the id of the first. */
@Mapper
public interface InvitationMapper {

    /** A code that the group has already stays as it is. */
    @Insert("""
            INSERT IGNORE INTO invitations (group_id, code)
            SELECT #{groupId}, code FROM JSON_TABLE(#{codesJson}, '$[*]' COLUMNS (code VARCHAR(64) PATH '$')) codes""")
    void add(long groupId, String codesJson);

    /** Does nothing if the code is used, or if the buyer has used another, so that no code is wasted. */
    @Update(
            "UPDATE IGNORE invitations SET buyer_id = #{buyerId} WHERE group_id = #{groupId} AND code = #{code} AND buyer_id IS NULL")
    void use(long groupId, String code, long buyerId);

    /** Empty if there is no such code. */
    @Select(
            "SELECT COALESCE(buyer_id <> #{buyerId}, FALSE) FROM invitations WHERE group_id = #{groupId} AND code = #{code}")
    Optional<Boolean> isUsedByAnother(long groupId, String code, long buyerId);

    @Select(
            "SELECT buyer_id FROM invitations WHERE group_id = #{groupId} AND buyer_id > #{after} ORDER BY buyer_id LIMIT 5000")
    List<Long> buyersAfter(long groupId, long after);
}
