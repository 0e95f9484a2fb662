package dev.stampede.catalog.picture;

import dev.stampede.contracts.WireName;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import net.coobird.thumbnailator.Thumbnails;
import net.coobird.thumbnailator.filters.Canvas;
import net.coobird.thumbnailator.geometry.Positions;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;
import net.coobird.thumbnailator.util.exif.Orientation;

/** The smaller copies of a picture: one for lists, and one for a product's own page and for ads. */
enum ThumbnailSize implements WireName {
    SMALL(600),
    LARGE(1400);

    /** On its longer side. A picture is never made larger. */
    private final int maxPixels;

    ThumbnailSize(int maxPixels) {
        this.maxPixels = maxPixels;
    }

    /** An upright JPEG. What was transparent is white. */
    byte[] jpegOf(BufferedImage pixels, int orientation) throws IOException {
        int side = Math.min(maxPixels, Math.max(pixels.getWidth(), pixels.getHeight()));
        BufferedImage scaled = Thumbnails.of(pixels)
                .size(side, side)
                .imageType(BufferedImage.TYPE_INT_ARGB)
                .asBufferedImage();
        var out = new ByteArrayOutputStream();
        Thumbnails.of(scaled)
                .scale(1)
                .addFilter(new Canvas(scaled.getWidth(), scaled.getHeight(), Positions.CENTER, Color.WHITE))
                .addFilter(ExifFilterUtils.getFilterForOrientation(Orientation.typeOf(orientation)))
                .outputFormat("jpeg")
                .outputQuality(0.82)
                .toOutputStream(out);
        return out.toByteArray();
    }
}
