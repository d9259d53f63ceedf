//! The keys of a world file that hold parameters, fields, functions and the start.

use crate::math::coords::WORLD_LIMIT;
use crate::schema::typed::{Table, tables};
use crate::schema::{FORMULA, Field, TEXT, integer, list, number, replacing, tuple};

pub const MAX_FIELDS: usize = 64;
/// The most entries of one list, such as `rules`, that have a `when`.
pub const MAX_CONDITIONS: usize = 64;
pub const LARGEST_PARAMETER: f64 = 1e9;

const NUMBER: Field = number(-LARGEST_PARAMETER, LARGEST_PARAMETER, "");
const ABOUT: Field = TEXT.described("What it is for, as the viewer and games show it");
const PLACE: Field = tuple(&integer(-WORLD_LIMIT, WORLD_LIMIT, "blocks"), &["x", "z"]);

pub const PARAMETERS: Field = replacing(&ParameterKeys::FIELD, 64)
    .described("Named numbers for formulas. Each is a slider, and games can set it");
pub const FIELDS: Field = replacing(&FieldKeys::FIELD, MAX_FIELDS)
    .described("Layers of your own, each made by a formula");
pub const FUNCTIONS: Field =
    replacing(&FunctionKeys::FIELD, 64).described("Formulas that others can call");
pub const TEMPERATURE: Field = FORMULA.described("Replaces the temperature, from 0 to 1");
pub const HUMIDITY: Field = FORMULA.described("Replaces the humidity, from 0 to 1");
pub const PLANT_DENSITY: Field =
    FORMULA.described("Replaces the plants per 100 m² that the biome's `density` gives");

tables! {
    ParameterKeys {
        value: f64 = NUMBER.required().main() => "Its value; it may stand alone, as in `spread = 0.4`";
        min: Option<f64> = NUMBER => "The least that it can be set to";
        max: Option<f64> = NUMBER => "The most that it can be set to";
        about: String = ABOUT;
    }

    #[allow(dead_code, reason = "formulas and their help are read from the tree, with their places")]
    FieldKeys {
        formula: String = FORMULA.required().main()
            => "Its value; it may stand alone, as in `wet = \"humidity > 0.6\"`";
        unit: String = TEXT => "The unit that legends and exports show";
        range: Option<[f64; 2]> = tuple(&number(-32767.0, 32767.0, ""), &["low", "high"])
            => "What its colours and 16-bit exports span; worked out from the formula if left out";
        about: String = ABOUT;
    }

    #[allow(dead_code, reason = "formulas and their help are read from the tree, with their places")]
    FunctionKeys {
        arguments: Vec<String> = list(&TEXT, 16) => "The names of what a call gives it";
        formula: String = FORMULA.required().main() => "Its value";
        about: String = ABOUT;
    }

    StartKeys "Where games begin and the viewer opens; found by a search if left out" {
        at: Option<[i64; 2]> = PLACE.main() => "Exactly this block; it may stand alone, as in `start = [0, 0]`";
        near: Option<[i64; 2]> = PLACE => "The place to stand that is nearest to this block; 0, 0 if left out";
        when: Option<String> = FORMULA => "Only a place where this is above 0";
    }
}
