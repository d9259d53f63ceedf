#if !NET5_0_OR_GREATER
namespace System.Runtime.CompilerServices
{
    /// <summary>The compiler needs this for records and `init`, and .NET Standard lacks it.</summary>
    internal static class IsExternalInit
    {
    }
}
#endif
