//! The viewer and the command line, as users drive them.
