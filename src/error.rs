/// Why a call was refused. Each message names the cause and what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A world file or preset could not be loaded. The message lists every problem with its line.
    #[error("{0}")]
    World(String),
    /// A seed was empty, or a number that does not fit 64 bits.
    #[error("{0}")]
    Seed(String),
    /// The world has no such layer, or the layer holds another type of sample, or a side world was asked for its ground.
    #[error("{0}")]
    Layer(String),
    /// A formula that was given to a search has a fault. The message points at it.
    #[error("{0}")]
    Formula(String),
    /// The world has no biome, marker or parameter of that name.
    #[error("{0}")]
    Name(String),
    /// A coordinate, level or size lies past its limit.
    #[error("{0}")]
    OutOfRange(String),
    /// A buffer's length does not match its region.
    #[error("the buffer holds {given} items, but the region needs {needed}")]
    Buffer {
        /// The length that the region needs.
        needed: usize,
        /// The buffer's length.
        given: usize,
    },
    /// An edit cannot be made, or an edits file cannot be read.
    #[error("{0}")]
    Edit(String),
    /// A loader's [`EditStorage`](crate::EditStorage) has failed.
    #[error("{0}")]
    Storage(String),
    /// The system refused to start a worker thread.
    #[error("could not start a worker thread: {0}")]
    Thread(String),
}
