package dev.stampede.e2e.browser;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;

/** Screenshots as an animated GIF. A frame has only the pixels that changed, which keeps the file small. */
final class Recording {

    private static final String FORMAT = "javax_imageio_gif_image_1.0";

    private record Frame(BufferedImage picture, Duration shownFor) {}

    private final List<Frame> frames = new ArrayList<>();

    void add(byte[] png, Duration shownFor) throws IOException {
        frames.add(new Frame(ImageIO.read(new ByteArrayInputStream(png)), shownFor));
    }

    void write(Path file) throws IOException {
        Files.deleteIfExists(file);
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        try (var output = ImageIO.createImageOutputStream(file.toFile())) {
            writer.setOutput(output);
            writer.prepareWriteSequence(null);
            for (int i = 0; i < frames.size(); i++) {
                BufferedImage changes = changesIn(i);
                writer.writeToSequence(new IIOImage(changes, null, metadata(writer, changes, i)), null);
            }
            writer.endWriteSequence();
        }
    }

    private BufferedImage changesIn(int frame) {
        BufferedImage now = frames.get(frame).picture();
        var changes = new BufferedImage(now.getWidth(), now.getHeight(), BufferedImage.TYPE_INT_ARGB);
        for (int y = 0; y < now.getHeight(); y++) {
            for (int x = 0; x < now.getWidth(); x++) {
                if (frame == 0
                        || now.getRGB(x, y) != frames.get(frame - 1).picture().getRGB(x, y)) {
                    changes.setRGB(x, y, now.getRGB(x, y));
                }
            }
        }
        return changes;
    }

    private IIOMetadata metadata(ImageWriter writer, BufferedImage picture, int frame) throws IOException {
        var root = new IIOMetadataNode(FORMAT);
        root.appendChild(node(
                "GraphicControlExtension",
                Map.of(
                        "disposalMethod", "doNotDispose",
                        "userInputFlag", "FALSE",
                        "transparentColorFlag", "FALSE",
                        "transparentColorIndex", "0",
                        "delayTime", "" + frames.get(frame).shownFor().toMillis() / 10)));
        if (frame == 0) {
            var loopForEver =
                    node("ApplicationExtension", Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"));
            loopForEver.setUserObject(new byte[] {1, 0, 0});
            root.appendChild(new IIOMetadataNode("ApplicationExtensions")).appendChild(loopForEver);
        }
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(picture), null);
        metadata.mergeTree(FORMAT, root);
        return metadata;
    }

    private static IIOMetadataNode node(String name, Map<String, String> attributes) {
        var node = new IIOMetadataNode(name);
        attributes.forEach(node::setAttribute);
        return node;
    }
}
