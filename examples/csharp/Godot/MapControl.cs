#nullable enable
using System;
using System.Collections.Generic;
using Godot;
using Vastmap;
using Vastmap.Map;

/// <summary>Draws a <see cref="MapView"/>. Dragging pans it and the wheel zooms it.</summary>
public partial class MapControl : Control
{
    private const double ZoomPerNotch = 1.25;

    // Each picture is uploaded once, and its texture is dropped when a frame no longer shows it.
    private Dictionary<MapImage, Texture2D> textures = new();

    public MapView View { get; set; } = null!;

    public override void _Ready()
    {
        ClipContents = true;
        TextureFilter = TextureFilterEnum.Nearest;
    }

    public override void _Process(double delta)
    {
        if (IsVisibleInTree()) QueueRedraw();
        else View.Suspend();
    }

    public override void _ExitTree() => View.Suspend();

    public override void _GuiInput(InputEvent @event)
    {
        if (@event is InputEventMouseMotion drag && drag.ButtonMask.HasFlag(MouseButtonMask.Left))
            View.Camera.Pan(drag.Relative.X, drag.Relative.Y);
        else if (@event is InputEventMouseButton { Pressed: true, ButtonIndex: MouseButton.WheelUp } up)
            View.Camera.ZoomAt(up.Position.X, up.Position.Y, ZoomPerNotch);
        else if (@event is InputEventMouseButton { Pressed: true, ButtonIndex: MouseButton.WheelDown } down)
            View.Camera.ZoomAt(down.Position.X, down.Position.Y, 1 / ZoomPerNotch);
    }

    public override void _Draw()
    {
        (View.Camera.Width, View.Camera.Height) = ((int)Math.Ceiling(Size.X), (int)Math.Ceiling(Size.Y));
        var frame = View.Frame();
        var earlier = textures;
        textures = new();

        void Show(ImageDraw draw, bool smooth)
        {
            if (!textures.ContainsKey(draw.Image))
                textures[draw.Image] = earlier.Remove(draw.Image, out var kept) ? kept : Upload(draw.Image, smooth);
            DrawTextureRectRegion(textures[draw.Image], ToGodot(draw.Target), ToGodot(draw.Source));
        }

        DrawRect(new Rect2(Vector2.Zero, Size), ToGodot(View.FogColor));
        DrawSetTransformMatrix(new Transform2D((float)frame.Rotation, Size / 2).TranslatedLocal(-Size / 2));
        foreach (var tile in frame.Tiles) Show(tile, smooth: false);
        if (frame.Fog is ImageDraw fog) Show(fog, smooth: true);
        foreach (var draw in frame.Markers)
        {
            var (marker, x, y) = draw;
            DrawSetTransform(new Vector2((float)x, (float)y), (float)draw.Rotation);
            if (marker.Icon is MapImage icon)
            {
                var square = new MapRect(-marker.Radius, -marker.Radius, 2 * marker.Radius, 2 * marker.Radius);
                Show(new ImageDraw(icon, new MapRect(0, 0, icon.Width, icon.Height), square), smooth: true);
                continue;
            }
            DrawCircle(Vector2.Zero, (float)marker.Radius + 1, Colors.Black);
            DrawCircle(Vector2.Zero, (float)marker.Radius, ToGodot(marker.Color));
        }
        foreach (var texture in earlier.Values) texture.Dispose();
    }

    private static Texture2D Upload(MapImage picture, bool smooth)
    {
        using var image = Image.CreateFromData(picture.Width, picture.Height, false, Image.Format.Rgba8, picture.Rgba);
        var texture = ImageTexture.CreateFromImage(image);
        if (!smooth) return texture;
        using (texture) return new CanvasTexture { DiffuseTexture = texture, TextureFilter = TextureFilterEnum.Linear };
    }

    private static Rect2 ToGodot(MapRect rect) =>
        new((float)rect.X, (float)rect.Y, (float)rect.Width, (float)rect.Height);

    private static Color ToGodot(Rgb color) => new(color.R / 255f, color.G / 255f, color.B / 255f);
}
