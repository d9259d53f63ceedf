//! The keys that the world files of all kinds have.

use crate::formula::keys::{
    FIELDS, FUNCTIONS, FieldKeys, FunctionKeys, PARAMETERS, ParameterKeys, StartKeys,
};
use crate::image::keys::{IMAGES, ImageKeys};
use crate::schema::typed::{Named, tables};
use crate::schema::{Field, TEXT, Type, integer};

const SEED: Field = Field::new(Type::Seed, "");

tables! {
    /// The keys with which every kind's file begins.
    #[allow(dead_code, reason = "the loader and the formulas read most of them, whatever the kind")]
    Header {
        format: u8 = integer(1, 1, "") => "Pins the meaning of the file, defaults included";
        kind: String = TEXT => "The generator, whose preset gives the defaults";
        seed: i64 = SEED => "Chooses one world of the many that the file describes";
        edits: Option<String> = TEXT => "The file of what was painted and sculpted, which the viewer saves beside this one";
        start: StartKeys;
        parameters: Named<ParameterKeys> = PARAMETERS;
        fields: Named<FieldKeys> = FIELDS;
        functions: Named<FunctionKeys> = FUNCTIONS;
        images: Named<ImageKeys> = IMAGES;
        chunks: ChunkKeys;
    }

    ChunkKeys "What a game loads" {
        size: u32 = integer(16, 256, "blocks") => "The side of a chunk";
    }

    #[derive(Clone, Copy, Debug)]
    Streaming "Loading around the explorer" {
        radius: u32 = integer(0, 16, "chunks") => "How far around the explorer chunks are loaded";
        unload_margin: u32 = integer(1, 8, "chunks") => "How much further they stay loaded";
        chunks_per_frame: usize = integer(1, 256, "") => "The most that one update hands over";
    }
}
