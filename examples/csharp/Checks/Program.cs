// Runs every public method of the classes below. It needs no test framework, and so no packages.

using System;
using System.Linq;
using System.Reflection;
using Vastmap;

if (Environment.GetEnvironmentVariable("VASTMAP_LIBRARY") is string folder) Library.LoadFrom(folder);

Type[] groups =
    [typeof(WrapperChecks), typeof(EditChecks), typeof(PlaceChecks), typeof(GroundChecks),
        typeof(TileChecks), typeof(ViewChecks)];
var checks = groups.SelectMany(group => group.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
int failed = 0;
foreach (var check in checks)
{
    try
    {
        check.Invoke(null, null);
        Console.WriteLine($"ok      {check.Name}");
    }
    catch (TargetInvocationException error)
    {
        Console.WriteLine($"FAILED  {check.Name}\n{error.InnerException}");
        failed++;
    }
}
Console.WriteLine($"{checks.Count - failed} of {checks.Count} checks passed");
return failed == 0 ? 0 : 1;
