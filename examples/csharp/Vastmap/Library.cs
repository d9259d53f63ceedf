#nullable enable
using System;
#if NET5_0_OR_GREATER
using System.IO;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
#endif

namespace Vastmap
{
    /// <summary>The shared library that this wrapper calls.</summary>
    public static class Library
    {
        private const uint AbiVersion = 1;

        /// <summary>Its release, such as "0.1.0".</summary>
        public static string Version => Native.Text(Native.vastmap_version());

#if NET5_0_OR_GREATER
        /// <summary>
        /// Loads the library from a folder. Call this before anything else, unless the library lies
        /// where .NET looks anyway, such as beside the program.
        /// </summary>
        public static void LoadFrom(string folder)
        {
            string file = OperatingSystem.IsWindows() ? "vastmap.dll"
                : OperatingSystem.IsMacOS() ? "libvastmap.dylib" : "libvastmap.so";
            nint library = NativeLibrary.Load(Path.GetFullPath(Path.Combine(folder, file)));
            // Unlike SetDllImportResolver, this leaves room for the game's other native libraries.
            AssemblyLoadContext.GetLoadContext(typeof(Library).Assembly)!.ResolvingUnmanagedDll +=
                (_, name) => name == Native.Name ? library : 0;
        }
#endif

        internal static void CheckAbi()
        {
            uint found = Native.vastmap_abi_version();
            if (found != AbiVersion)
                throw new NotSupportedException(
                    $"vastmap {Version} has interface {found}, but these C# files are for {AbiVersion}.");
        }
    }

    /// <summary>Why a call was refused. vastmap.h explains each code.</summary>
    public enum VastmapStatus
    {
        Ok, BadPointer, BadText, BadWorld, BadSeed, BadLayer, OutOfRange, ShortBuffer, NotFound, NoThread,
        Internal, BadEdit, Storage, BadName, BadFormula,
    }

    /// <summary>A refusal from the library, with its message.</summary>
    public sealed class VastmapException : Exception
    {
        internal VastmapException(VastmapStatus status, string message) : base(message) => Status = status;

        public VastmapStatus Status { get; }
    }
}
