#nullable enable
using System;
using System.Runtime.InteropServices;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>
    /// Where a <see cref="Loader"/> keeps the edits of chunks that are not loaded. An exception becomes the
    /// loader's error. Load can run during Save and during itself, and neither may call the loader.
    /// </summary>
    public interface IEditStorage
    {
        /// <summary>What was last saved for a chunk, or null. It runs on several worker threads at once, and before each Save.</summary>
        byte[]? Load(ChunkCoord coord);

        /// <summary>Replaces what is saved for a chunk. It runs inside the loader's Update, Save and Dispose.</summary>
        void Save(ChunkCoord coord, byte[] bytes);
    }

    /// <summary>The library's callbacks, whose context is a GCHandle of the game's storage.</summary>
    internal static class StorageCallbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte LoadCallback(nint context, ChunkCoord coord, nint reply);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte SaveCallback(nint context, ChunkCoord coord, nint bytes, nint length, nint reply);

        // Static, so that they outlive every loader.
        private static readonly LoadCallback Load = OnLoad;
        private static readonly SaveCallback Save = OnSave;

        public static Storage For(GCHandle storage) => new(
            GCHandle.ToIntPtr(storage),
            Marshal.GetFunctionPointerForDelegate(Load),
            Marshal.GetFunctionPointerForDelegate(Save));

        [MonoPInvokeCallback(typeof(LoadCallback))]
        private static byte OnLoad(nint context, ChunkCoord coord, nint reply) => Call(context, reply, storage =>
        {
            if (storage.Load(coord) is byte[] saved) Check(vastmap_reply_bytes(reply, saved, saved.Length));
        });

        [MonoPInvokeCallback(typeof(SaveCallback))]
        private static byte OnSave(nint context, ChunkCoord coord, nint bytes, nint length, nint reply) =>
            Call(context, reply, storage => storage.Save(coord, ReadBytes(bytes, (int)length)));

        /// <summary>An exception that reached the library would end the process.</summary>
        private static byte Call(nint context, nint reply, Action<IEditStorage> call)
        {
            try
            {
                call((IEditStorage)GCHandle.FromIntPtr(context).Target!);
                return 1;
            }
            catch (Exception error)
            {
                vastmap_reply_error(reply, Utf8(error.Message.Replace('\0', ' ')));
                return 0;
            }
        }
    }

    /// <summary>Unity's ahead-of-time compiler knows this attribute by its name, and lets C call only methods that have it.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type callback) => Callback = callback;

        public Type Callback { get; }
    }
}
