package dev.stampede.common.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class FaultButtonsTest {

    @ParameterizedTest
    @CsvSource({
        "stampede.demo, true, true",
        "stampede.demo, false, false",
        "stampede.fault-buttons, false, false",
        "stampede.mysql.url, mysql://db.example.com, false",
        "stampede.redis.url, rediss://cache.example.com, false"
    })
    void onlyADemoOnItsOwnServersHasThem(String setting, String value, boolean areOn) {
        var properties = new HashMap<String, Object>(Map.of("stampede.demo", "true", "stampede.fault-buttons", "true"));
        properties.put(setting, value);
        var settings = new StandardEnvironment();
        settings.getPropertySources().addFirst(new MapPropertySource("test", properties));

        assertThat(FaultButtons.areOn(settings)).isEqualTo(areOn);
    }
}
