using System.Linq;
using Vastmap;
using static Expect;

static class PlaceChecks
{
    private const string Head = "format = 1\nkind = 'flat'\n";

    public static void APlaceIsAMarkerAndLiesInItsChunk()
    {
        using var world = World.FromToml(Head + "[places.'村']\nspacing = 200\nradius = 9\ndata = 'res://é'");
        var far = new Block(1L << 61, -(1L << 60));
        var found = world.Find("村", far, 1000)!.Value;
        Equal(world.Markers(found.At, found.At).Single(), new Marker("村", found.At, 9));
        That(world.MakeChunk(found.At.Chunk(32)).Places.Contains(new Place("村", "", found.At, 9, 0, "res://é")));
    }

    public static void AVillageHasANameStreetsAndBuildings()
    {
        using var world = World.FromToml(Head + """
            places.village = { spacing = 400, buildings = 20, styles.hall = 1, scatter = 'oak', richness = 3 }
            styles.hall = { smallest = [4, 5, 3] }
            names.patterns.village = ['{name} "é"']
            """);
        var village = world.Features(new Block(0, 0), new Block(999, 999)).First(it => it.Kind == "village");
        That(village.Name.EndsWith(" \"é\"") && village.Richness == 3);
        Equal(world.FindName(village.Name.ToUpper(), new Block(0, 0), 2000), village);
        That(world.FindName("Nowhere", new Block(0, 0), 2000) is null);
        var chunks = Enumerable.Range(0, 49)
            .Select(n => new Block(village.At.X + (n % 7 - 3) * 32, village.At.Z + (n / 7 - 3) * 32))
            .Select(at => world.MakeChunk(at.Chunk(32))).ToList();
        Equal(chunks[24].Places.Single().Name, village.Name);
        Equal(chunks.SelectMany(it => it.Buildings).Count(it => it.Kind == "hall"), 20);
        That(chunks.SelectMany(it => it.Roads).Any(it => it is { Kind: "street", IsBridge: false, Points.Count: > 1 }));
    }

    public static void ARoadRunsBetweenPlacesAndBridgesARiver()
    {
        using var world = World.FromToml("""
            format = 1
            kind = 'terrain'
            erosion = { mode = 'simulated', coarsest = 9, finest = 4, passes = 4 }
            rivers.source = 0.2
            places.hut.spacing = 900
            roads.lane = { between = ['hut'], width = 3, steepest = 30, data = 'é' }
            """);
        var start = world.Start();
        var roads = world.Roads(new Block(start.X - 1500, start.Z - 1500), new Block(start.X + 1500, start.Z + 1500));
        var road = roads.First(it => it.Bridges.Count > 0);
        Equal((road.Kind, road.Data, road.Width), ("lane", "é", 3.0));
        Equal(road.PositionOf(road.Points[^1]), new WorldPosition(road.To).Moved(0.5, 0.5));
        Equal(world.Markers(road.From, road.From).Single().Name, "hut");
        That(road.Bridges.All(it => it.First < it.Last && it.Last < road.Points.Count));
    }

    public static void ASeedThatBreaksACountIsRefused()
    {
        using var world = World.FromToml(Head + "parameters.open = 1\n[places.altar]\ncount = 2\nwhen = 'open'");
        world.CheckPlaces();
        using var closed = world.WithParameters([new("open", 0)]);
        Refused(VastmapStatus.BadWorld, "`places.altar` needs 2", closed.CheckPlaces);
    }
}
