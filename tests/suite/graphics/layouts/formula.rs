use super::{Shader, assert_constants, layout};
use vastmap::internals::formula::arithmetic::{LOG_BITS, MAX, Op};
use vastmap::internals::formula::run::{gpu, rule_stage};
use vastmap::internals::formula::tape;
use vastmap::internals::noise::sites::DEEPEST;

#[test]
fn the_interpreter_shares_its_structs_and_constants() {
    let shader = Shader::of(&gpu::PROGRAM);
    assert_layout!(shader, gpu::SourceRecord: span, words);
    assert_layout!(shader, gpu::Params: cell_size, sites, is_exact, padding, sources, octaves, constants, steps);
    assert_layout!(shader, gpu::Job: first_x, first_z, needed, padding, more_padding, unused);
    let sizes = [
        ("MAX_STEPS", tape::MAX_STEPS as i64),
        ("MAX_CONSTANTS", tape::MAX_CONSTANTS as i64),
        ("MAX_SOURCES", tape::MAX_SOURCES as i64),
        ("MAX_OCTAVES", tape::MAX_OCTAVES as i64),
        ("REGISTERS", tape::REGISTERS as i64),
        ("NONE", gpu::NONE.into()),
        ("MAX", MAX.into()),
        ("LOG_BITS", LOG_BITS.into()),
        ("DEEPEST", DEEPEST.into()),
    ];
    assert_constants(&shader, &sizes);
    let names = "ADD SUBTRACT MULTIPLY MIN_OF MAX_OF LESS AT_MOST EQUAL SELECT ABS FLOOR DIVIDE MODULO TERRACE ROOT HYPOT LOG2 EXP2 SINE";
    let codes = names.split(' ').zip(crate::formulas::OPS.map(|op: Op| op as i64));
    assert_constants(&shader, &Vec::from_iter(codes));
    assert_layout!(Shader::of(&rule_stage::PROGRAM), rule_stage::RuleRecord: low, high);
}
