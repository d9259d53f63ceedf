// A minimap for a game that has its own generator. It needs the folder Map, and no shared library.
//
//     dotnet run --project examples/csharp/OwnMap -- minimap.png

using System;
using System.Threading;
using Vastmap;
using Vastmap.Map;

Rgb[] colors = [new(52, 104, 160), new(222, 204, 148), new(104, 156, 78), new(48, 102, 58)];
static int SampleBiome(long x, long z) =>
    (int)Math.Clamp(1.8 + Math.Sin(x / 47.0 + Math.Sin(z / 31.0)) + Math.Cos(z / 59.0 - Math.Sin(x / 83.0)), 0, 3);

using var tiles = new TileCache(TileCache.PainterOf((x, z) => colors[SampleBiome(x, z)]));
var minimap = new MapView(tiles) { Camera = { Width = 320, Height = 320 }, Fog = new Fog() };
var (player, heading) = (new WorldPosition(new Block(300, -80)), 0.4);

// On each frame:
minimap.Fog.Reveal(player, radius: 140);
minimap.Camera.Centre = player;
minimap.Camera.Face(heading);
minimap.Markers.Clear();
minimap.Markers.Add(new MapMarker(player, new Rgb(255, 64, 96), Radius: 5));

// A game draws whatever is ready. A picture waits for it all.
while (!minimap.Frame().IsComplete) Thread.Sleep(1);
Png.Write(MapPainter.Paint(minimap.Frame()), args.Length > 0 ? args[0] : "minimap.png");
