#nullable enable
using System;
using System.Linq;
using Godot;
using Vastmap;
using Vastmap.Map;

/// <summary>
/// Attach this to a CanvasLayer. It runs a world around the player and shows a minimap; M opens the
/// full map. Without a player, the arrow keys move the explorer.
/// </summary>
public partial class WorldMaps : CanvasLayer
{
    private const double SightMetres = 100, MetresPerSecond = 30;

    private TileCache? tiles;
    private MapControl minimap = null!, fullMap = null!;
    private WorldPosition explorer;

    /// <summary>Empty for the "flat" preset.</summary>
    [Export(PropertyHint.File, "*.toml")] public string WorldFile { get; set; } = "";
    /// <summary>Empty for the seed in the file.</summary>
    [Export] public string Seed { get; set; } = "";
    /// <summary>Empty for none. `vastmap edits` writes one, and so does Loader.CopyEdits().ToJson().</summary>
    [Export(PropertyHint.File, "*.json")] public string EditsFile { get; set; } = "";
    [Export] public bool HideUnexplored { get; set; }
    [Export] public Node3D? Player { get; set; }

    /// <summary>The block at the scene's origin. Move it when you shift the scene back to its middle.</summary>
    public Block Origin { get; set; }
    public World World { get; private set; } = null!;
    public Loader Loader { get; private set; } = null!;
    public Population Population { get; private set; } = null!;

    /// <summary>Build a chunk's ground and plants on the first, and free them on the second.</summary>
    public event Action<Chunk>? ChunkLoaded, ChunkUnloaded;

    public override void _Ready()
    {
        // If the library or the world cannot be loaded, report it once and not on every frame.
        ProcessMode = ProcessModeEnum.Disabled;
        Library.LoadFrom(OS.HasFeature("editor")
            ? ProjectSettings.GlobalizePath("res://")
            : OS.GetExecutablePath().GetBaseDir());
        using var definition = WorldFile == "" ? World.Preset("flat") : World.FromBytes(ReadFile(WorldFile), WorldFile);
        World = Seed == "" ? definition.WithSeed(definition.Seed) : definition.WithSeed(Seed);
        using var edits = EditsFile == "" ? new Edits(World) : Edits.FromBytes(World, ReadFile(EditsFile), EditsFile);
        (Loader, Population, tiles) = (new Loader(edits), new Population(World, GD.Randi()), new TileCache(World));
        explorer = new WorldPosition(Origin);

        var fog = HideUnexplored ? new Fog() : null;
        minimap = new MapControl { View = new MapView(tiles) { Fog = fog }, Size = new Vector2(240, 240) };
        fullMap = new MapControl { View = new MapView(tiles) { Fog = fog }, Visible = false };
        fullMap.View.Camera.BlocksPerPixel = 4;
        AddChild(minimap);
        AddChild(fullMap);
        minimap.SetAnchorsAndOffsetsPreset(Control.LayoutPreset.TopRight, Control.LayoutPresetMode.KeepSize, 16);
        fullMap.SetAnchorsAndOffsetsPreset(Control.LayoutPreset.FullRect);
        ProcessMode = ProcessModeEnum.Inherit;
    }

    public override void _Process(double delta)
    {
        var arrows = Input.GetVector("ui_left", "ui_right", "ui_up", "ui_down");
        explorer = Player is null
            ? explorer.Moved(arrows.X * MetresPerSecond * delta, arrows.Y * MetresPerSecond * delta)
            : new WorldPosition(Origin, Player.GlobalPosition.X, Player.GlobalPosition.Z);

        var changes = Loader.Update(explorer);
        foreach (var chunk in changes.Unloaded) ChunkUnloaded?.Invoke(chunk);
        foreach (var chunk in changes.Loaded) ChunkLoaded?.Invoke(chunk);
        Population.Update(delta, explorer, Loader);

        minimap.View.Camera.Centre = explorer;
        var view = fullMap.Visible ? fullMap.View : minimap.View;
        view.Fog?.Reveal(explorer, SightMetres);
        view.Markers.Clear();
        view.Markers.AddRange(Population.Animals.Select(it => new MapMarker(it.Position, it.Species.Color)));
        view.Markers.Add(new MapMarker(explorer, new Rgb(255, 64, 96), Radius: 5, Pinned: true));
    }

    public override void _UnhandledKeyInput(InputEvent @event)
    {
        if (@event is not InputEventKey { Pressed: true, Echo: false, Keycode: Key.M }) return;
        (minimap.Visible, fullMap.Visible) = (fullMap.Visible, minimap.Visible);
        fullMap.View.Camera.Centre = explorer;
    }

    public override void _Notification(int what)
    {
        if (what != NotificationPredelete) return;
        tiles?.Dispose();
        Population?.Dispose();
        Loader?.Dispose();
        World?.Dispose();
    }

    private static byte[] ReadFile(string path) => FileAccess.FileExists(path)
        ? FileAccess.GetFileAsBytes(path)
        : throw new System.IO.FileNotFoundException($"{path} is missing. Does the export include *.toml and *.json?");
}
