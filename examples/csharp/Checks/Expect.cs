using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using Vastmap;
using Vastmap.Map;

static class Expect
{
    /// <summary>Long enough that only a hang reaches it.</summary>
    private static readonly TimeSpan Patience = TimeSpan.FromMinutes(2);

    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds) throw new Exception($"not so: {claim}");
    }

    public static void Equal<T>(T got, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(got, expected)) throw new Exception($"got {got}, not {expected}");
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(VastmapStatus status, string words, Action action)
    {
        var error = Throws<VastmapException>(action);
        Equal(error.Status, status);
        That(error.Message.Contains(words), $"`{words}` is in: {error.Message}");
    }

    public static void Eventually(Func<bool> holds, [CallerArgumentExpression(nameof(holds))] string claim = "") =>
        That(SpinWait.SpinUntil(holds, Patience), claim);

    /// <summary>Updates until every chunk is there, and gives the storage's errors.</summary>
    public static List<string> Settle(Loader loader, WorldPosition focus)
    {
        var errors = new List<string>();
        Eventually(() =>
        {
            var changes = loader.Update(focus);
            That(changes.Loaded.Count <= 2);
            errors.AddRange(changes.Errors);
            return loader.Pending.Count == 0;
        });
        return errors;
    }

    public static MapFrame Complete(MapView view)
    {
        Eventually(() => view.Frame().IsComplete);
        return view.Frame();
    }
}
