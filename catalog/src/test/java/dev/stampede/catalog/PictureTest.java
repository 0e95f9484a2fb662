package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.stampede.catalog.picture.TestPictures;
import dev.stampede.contracts.catalog.Uploads;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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

    @Test
    void anUploadIsStoredWithoutItsMetadata() throws IOException {
        String url =
                A.upload(Uploads.PICTURE_PATH, TestPictures.jpeg()).expect(201).text("url");

        assertThat(new String(B.download(url).body(), ISO_8859_1))
                .contains("JFIF")
                .doesNotContain(TestPictures.SECRET);
    }

    @Test
    void aPictureOfAnEarlierReleaseIsCleanedBeforeItIsSentAndKeepsItsAddress() throws IOException {
        byte[] photo = TestPictures.jpeg();
        String name = Hashing.sha256().hashBytes(photo) + ".jpeg";
        sql("INSERT INTO picture_parts VALUES (?, 0, ?)", name, photo);
        sql("INSERT INTO pictures (name, bytes, cleaned) VALUES (?, ?, FALSE)", name, photo.length);

        for (Instance instance : BOTH) {
            byte[] sent = instance.download("/images/uploads/" + name).body();
            assertThat(ImageIO.read(new ByteArrayInputStream(sent)).getWidth()).isEqualTo(60);
            assertThat(new String(sent, ISO_8859_1)).doesNotContain(TestPictures.SECRET);
        }
        assertThat(sql("SELECT name FROM picture_parts WHERE INSTR(bytes, ?)", TestPictures.SECRET))
                .isEmpty();
    }

    @Test
    void aDeletedPictureLeavesItsProductsAndEveryInstanceOnceNoAdShowsIt() throws IOException {
        var file = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(3, 3, BufferedImage.TYPE_INT_RGB), "png", file);
        String url = A.upload(Uploads.PICTURE_PATH, file.toByteArray()).text("url");
        long product = A.create("Pictured");
        A.edit(product, "imageUrl", "https://shop.example" + url);
        String ad = A.call("POST", "/api/admin/ads", Map.of("title", "Banner", "imageUrl", url, "position", "none"))
                .text("id");
        var newest = B.call("GET", Uploads.PICTURE_PATH + "?limit=1", "").expect(200);
        assertThat(List.of(newest.each("url"), newest.each("products"), newest.each("ads")))
                .containsExactly(List.of(url), List.of("1"), List.of("1"));
        String name = newest.each("name").getFirst();
        String path = Uploads.PICTURE_PATH + "/" + name;

        assertThat(A.call("DELETE", path, "").expect(409).text("detail")).contains("Banner");
        assertThat(B.download(url).statusCode()).isEqualTo(200);
        assertThat(A.product(product).text("imageUrl")).endsWith(url);
        A.call("DELETE", "/api/admin/ads/" + ad, "").expect(204);
        A.call("DELETE", path, "").expect(204);

        A.get(url).expect(404);
        soon().until(() -> B.download(url).statusCode() == 404);
        assertThat(A.product(product).body().hasNonNull("imageUrl")).isFalse();
        assertThat(sql("SELECT part FROM picture_parts WHERE name = ?", name)).isEmpty();
        A.call("DELETE", path, "").expect(404);
        A.call("DELETE", Uploads.PICTURE_PATH + "/nothing", "").expect(404);
    }

    @Test
    void aBrowserAsksAgainAfterTenMinutesAndIsToldThatNothingHasChanged() throws IOException {
        String url = A.upload(Uploads.PICTURE_PATH, noise("gif")).text("url");
        var headers = A.download(url).headers();

        assertThat(headers.firstValue("Cache-Control")).contains("max-age=600, public");
        assertThat(B.download(url, "If-None-Match", headers.firstValue("ETag").orElseThrow())
                        .statusCode())
                .isEqualTo(304);
    }

    @Test
    void aWebpIsStoredWithoutItsMetadata() throws IOException {
        byte[] webp = TestPictures.webp(800, 600);

        HttpResponse<byte[]> reply =
                B.download(A.upload(Uploads.PICTURE_PATH, webp).expect(201).text("url") + "?size=small");

        assertThat(reply.headers().firstValue("Content-Type")).contains("image/webp");
        assertThat(new String(reply.body(), ISO_8859_1)).doesNotContain(TestPictures.SECRET);
        A.upload(Uploads.PICTURE_PATH, reply.body()).expect(201);
        A.upload(Uploads.PICTURE_PATH, Arrays.copyOf(webp, 50)).expect(400);
        assertThat(A.upload(Uploads.PICTURE_PATH, TestPictures.webp(3000, 3000))
                        .expect(400)
                        .text("detail"))
                .contains("lossless");
    }

    @Test
    void aLargePhotoHasSmallUprightCopies() throws IOException {
        var image = new BufferedImage(3000, 1500, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                1500,
                300,
                new Random(1)
                        .ints(1500 * 300)
                        .map(noise -> 0xFF0000 | (noise & 0x7F7F))
                        .toArray(),
                0,
                1500);
        var photo = new ByteArrayOutputStream();
        ImageIO.write(image, "jpeg", photo);
        String url = A.upload(Uploads.PICTURE_PATH, TestPictures.turnedRight(photo.toByteArray()))
                .expect(201)
                .text("url");

        BufferedImage small = ImageIO.read(
                new ByteArrayInputStream(B.download(url + "?size=small").body()));

        assertThat(List.of(small.getWidth(), small.getHeight())).containsExactly(300, 600);
        assertThat(new Color(small.getRGB(280, 20)).getRed())
                .as("the top left corner is now at the top right")
                .isGreaterThan(200);
        assertThat(ImageIO.read(new ByteArrayInputStream(
                                B.download(url + "?size=large").body()))
                        .getHeight())
                .isEqualTo(1400);
        A.get(url + "?size=huge").expect(400);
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
