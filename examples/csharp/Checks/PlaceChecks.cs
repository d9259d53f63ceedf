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
        That(world.MakeChunk(found.At.Chunk(32)).Places.Contains(new Place("村", found.At, 9, "res://é")));
    }

    public static void ASeedThatBreaksACountIsRefused()
    {
        using var world = World.FromToml(Head + "parameters.open = 1\n[places.altar]\ncount = 2\nwhen = 'open'");
        world.CheckPlaces();
        using var closed = world.WithParameters([new("open", 0)]);
        Refused(VastmapStatus.BadWorld, "`places.altar` needs 2", closed.CheckPlaces);
    }
}
