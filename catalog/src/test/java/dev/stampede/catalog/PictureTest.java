package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.catalog.Uploads;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PictureTest extends TwoInstances {

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void aPictureIsTheSameOnEveryInstanceAndOneCutShortIsRefused(String format) throws IOException {
        byte[] picture = noise(format);

        String url = A.upload(Uploads.PICTURE_PATH, picture).expect(201).text("url");

        HttpResponse<byte[]> reply = B.download(url);
        assertThat(reply.body()).isEqualTo(picture);
        assertThat(reply.headers().firstValue("Content-Type")).contains("image/" + format);
        assertThat(B.upload(Uploads.PICTURE_PATH, picture).text("url")).isEqualTo(url);
        assertThat(A.upload(Uploads.PICTURE_PATH, Arrays.copyOf(picture, picture.length / 2))
                        .expect(400)
                        .text("detail"))
                .contains("cut short");
    }

    @Test
    void whatIsNoPictureOrTooLargeIsRefusedWithItsCause() throws IOException {
        var huge = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(5001, 5000, BufferedImage.TYPE_BYTE_BINARY), "png", huge);

        assertThat(A.upload(Uploads.PICTURE_PATH, huge.toByteArray())
                        .expect(400)
                        .text("detail"))
                .contains("5001 × 5000");
        A.upload(Uploads.PICTURE_PATH, "<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>".getBytes(UTF_8))
                .expect(415);
        A.upload(Uploads.PICTURE_PATH, new byte[0]).expect(415);
        A.upload(Uploads.PICTURE_PATH, new byte[(5 << 20) + 1]).expect(413);
        A.get("/images/uploads/" + "0".repeat(64) + ".png").expect(404);
    }

    /** As a PNG it has several parts. */
    private static byte[] noise(String format) throws IOException {
        var image = new BufferedImage(450, 450, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 450, 450, new Random(1).ints(450 * 450).toArray(), 0, 450);
        var file = new ByteArrayOutputStream();
        ImageIO.write(image, format, file);
        return file.toByteArray();
    }
}
