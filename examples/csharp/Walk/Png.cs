using System;
using System.Buffers.Binary;
using System.IO;
using System.IO.Compression;
using Vastmap.Map;

/// <summary>The least of a PNG writer, since .NET has none that runs everywhere.</summary>
static class Png
{
    public static void Write(MapImage image, string path)
    {
        using var pixels = new MemoryStream();
        using (var deflate = new ZLibStream(pixels, CompressionLevel.Optimal))
        {
            for (int row = 0; row < image.Height; row++)
            {
                deflate.WriteByte(0); // No filter.
                deflate.Write(image.Rgba, 4 * image.Width * row, 4 * image.Width);
            }
        }
        const byte BitsPerChannel = 8, Rgba = 6;
        byte[] header = [.. BigEndian(image.Width), .. BigEndian(image.Height), BitsPerChannel, Rgba, 0, 0, 0];
        File.WriteAllBytes(path, [
            0x89, .. "PNG\r\n\u001A\n"u8,
            .. Section("IHDR"u8, header), .. Section("IDAT"u8, pixels.ToArray()), .. Section("IEND"u8, []),
        ]);
    }

    private static byte[] Section(ReadOnlySpan<byte> type, byte[] data)
    {
        byte[] body = [.. type, .. data];
        uint crc = uint.MaxValue;
        foreach (byte value in body)
        {
            crc ^= value;
            for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
        }
        return [.. BigEndian(data.Length), .. body, .. BigEndian((int)~crc)];
    }

    private static byte[] BigEndian(int value)
    {
        var bytes = new byte[4];
        BinaryPrimitives.WriteInt32BigEndian(bytes, value);
        return bytes;
    }
}
