//! What a software adapter cannot prove: that generation avoids all that real drivers disagree on,
//! and that every shader translates for every backend.

use super::pyramid;
use super::shaders::{Shader, paint_shaders, programs, statements};
use naga::back::{glsl, hlsl, msl, spv};
use naga::valid::Capabilities;
use naga::{AddressSpace, Arena, BinaryOperator, Expression, Handle, Literal, Module};
use naga::{ScalarKind, Statement, TypeInner, VectorSize};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Breach {
    /// A float, or an integer that does not have 32 bits.
    InexactType,
    SignedRemainder,
    /// Its negation, and its division by -1, overflow.
    LeastInteger,
    UnmaskedShift,
    WorkgroupMemory,
    ComponentWrittenByIndex,
    /// A `vec3` or a matrix in a buffer.
    PaddedSharedType,
}

/// Each breach, with the name of the function or variable that holds it.
fn breaches(shader: &Shader) -> Vec<(Breach, String)> {
    let (module, mut found) = (&shader.module, Vec::new());
    for (_, global) in module.global_variables.iter() {
        let mut add = |breach| found.push((breach, global.name.clone().unwrap_or_default()));
        match global.space {
            AddressSpace::WorkGroup => add(Breach::WorkgroupMemory),
            AddressSpace::Private => {}
            _ if is_padded(module, global.ty) => add(Breach::PaddedSharedType),
            _ => {}
        }
    }
    for (function, info) in shader.functions() {
        let mut add = |breach| found.push((breach, function.name.clone().unwrap_or_default()));
        let expressions = &function.expressions;
        let type_of = |handle: Handle<Expression>| info[handle].ty.inner_with(&module.types);
        for (handle, expression) in expressions.iter() {
            let scalar = type_of(handle).scalar();
            let allowed = [naga::Scalar::U32, naga::Scalar::I32, naga::Scalar::BOOL];
            if scalar.is_some_and(|scalar| !allowed.contains(&scalar)) {
                add(Breach::InexactType);
            }
            if constants(module, expressions, handle)
                .is_some_and(|it| it.contains(&i32::MIN.into()))
            {
                add(Breach::LeastInteger);
            }
            let Expression::Binary { op, right, .. } = *expression else { continue };
            let is_shift = matches!(op, BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight);
            if is_shift && !is_below_32(module, expressions, right) {
                add(Breach::UnmaskedShift);
            }
            if op == BinaryOperator::Modulo && scalar.is_some_and(|it| it.kind == ScalarKind::Sint)
            {
                add(Breach::SignedRemainder);
            }
        }
        for statement in statements(&function.body) {
            if let Statement::Store { pointer, .. } = *statement
                && let Expression::Access { base, .. } = expressions[pointer]
                && let Some(target) = type_of(base).pointer_base_type()
                && matches!(target.inner_with(&module.types), TypeInner::Vector { .. })
            {
                add(Breach::ComponentWrittenByIndex);
            }
        }
    }
    found
}

fn is_padded(module: &Module, ty: Handle<naga::Type>) -> bool {
    match &module.types[ty].inner {
        TypeInner::Vector { size: VectorSize::Tri, .. } | TypeInner::Matrix { .. } => true,
        TypeInner::Array { base, .. } => is_padded(module, *base),
        TypeInner::Struct { members, .. } => members.iter().any(|it| is_padded(module, it.ty)),
        _ => false,
    }
}

/// The components of an expression, if all are constant integers.
fn constants(
    module: &Module,
    arena: &Arena<Expression>,
    of: Handle<Expression>,
) -> Option<Vec<i64>> {
    match &arena[of] {
        Expression::Literal(Literal::U32(value)) => Some(vec![(*value).into()]),
        Expression::Literal(Literal::I32(value)) => Some(vec![(*value).into()]),
        Expression::Constant(it) => {
            constants(module, &module.global_expressions, module.constants[*it].init)
        }
        Expression::Splat { value, .. } => constants(module, arena, *value),
        Expression::Compose { components, .. } => {
            let parts = components.iter().map(|it| constants(module, arena, *it));
            parts.collect::<Option<Vec<_>>>().map(|parts| parts.concat())
        }
        _ => None,
    }
}

fn is_below_32(module: &Module, arena: &Arena<Expression>, count: Handle<Expression>) -> bool {
    let is_small = |part: &Handle<Expression>| is_below_32(module, arena, *part);
    match &arena[count] {
        Expression::Binary { op: BinaryOperator::And, left, right } => {
            is_small(left) || is_small(right)
        }
        Expression::Splat { value, .. } => is_small(value),
        Expression::Compose { components, .. } => components.iter().all(is_small),
        _ => constants(module, arena, count).is_some_and(|all| all.iter().all(|it| *it < 32)),
    }
}

#[test]
fn generation_shaders_keep_the_rules_of_exactness() {
    for program in programs().into_iter().chain([&pyramid::PROGRAM]) {
        assert_eq!(breaches(&Shader::of(program)), [], "{}", program.name);
    }
}

#[test]
fn each_rule_catches_a_bad_shader_and_passes_its_mended_twin() {
    use Breach::*;
    let shared = |ty: &str| {
        format!("struct S {{ a: array<{ty}, 2> }} @group(0) @binding(0) var<uniform> s: S;")
    };
    let body = |code: &str| format!("fn f(a: i32, n: u32) -> i32 {{ var v = vec2(a); {code} }}");
    let cases = [
        (InexactType, body("return i32(f32(a) * 0.5);"), body("return a / 2;")),
        (InexactType, body("return i32(i64(a) * i64(a));"), body("return a * a;")),
        (InexactType, body("return i32(vec2<f64>(v).x);"), body("return v.x;")),
        (SignedRemainder, body("return a % 3;"), body("return i32(n % 3u);")),
        (SignedRemainder, body("v %= 3; return v.x;"), body("v &= vec2(3); return v.x;")),
        (LeastInteger, body("return a + -2147483648;"), body("return a + -2147483647;")),
        (UnmaskedShift, body("return a << n;"), body("return a << (n & 31u);")),
        (UnmaskedShift, body("return a >> (n & 63u);"), body("return a >> 31u;")),
        (
            UnmaskedShift,
            body("return (v >> vec2(n & 31u, n)).x;"),
            body("return (v >> vec2(n & 31u, 3u)).x;"),
        ),
        (
            ComponentWrittenByIndex,
            body("if a > 0 { v[n] = 1; } return v.x;"),
            body("v.y = 1; return v[n];"),
        ),
        (WorkgroupMemory, "var<workgroup> w: u32;".into(), "var<private> w: u32;".into()),
        (PaddedSharedType, shared("vec3<u32>"), shared("vec4<u32>")),
        (PaddedSharedType, shared("mat4x4<f32>"), shared("vec4<i32>")),
    ];
    for (breach, bad, mended) in cases {
        let mut found = breaches(&Shader::with(&bad, Capabilities::all()));
        found.dedup();
        assert_eq!(found.iter().map(|it| it.0).collect::<Vec<_>>(), [breach], "{bad}");
        assert_eq!(breaches(&Shader::new(&mended)), [], "{mended}");
    }
}

#[test]
fn every_entry_point_translates_to_spirv_hlsl_msl_and_glsl() {
    let generating = programs().into_iter().map(|it| (it.name, Shader::of(it)));
    for (name, shader) in generating.chain(paint_shaders()) {
        assert!(!shader.module.entry_points.is_empty(), "{name}");
        for entry in &shader.module.entry_points {
            println!("{name}: {}", entry.name);
            translate(&shader, entry.stage, &entry.name);
        }
    }
}

fn translate(Shader { module, info }: &Shader, shader_stage: naga::ShaderStage, entry: &str) {
    let pipeline = spv::PipelineOptions { shader_stage, entry_point: entry.into() };
    spv::write_vec(module, info, &Default::default(), Some(&pipeline)).expect("SPIR-V");

    let entry_point = Some((shader_stage, entry.to_owned()));
    let pipeline = hlsl::PipelineOptions { entry_point: entry_point.clone() };
    let written =
        hlsl::Writer::new(String::new(), &Default::default(), &pipeline).write(module, info, None);
    assert!(matches!(written.expect("HLSL").entry_point_names[..], [Ok(_)]));

    let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, written) = msl::write_string(module, info, &options, &pipeline).expect("MSL");
    assert!(matches!(written.entry_point_names[..], [Ok(_)]));

    let pipeline =
        glsl::PipelineOptions { shader_stage, entry_point: entry.into(), multiview: None };
    for version in [glsl::Version::new_gles(310), glsl::Version::Desktop(430)] {
        let options = glsl::Options { version, ..Default::default() };
        glsl::Writer::new(String::new(), module, info, &options, &pipeline, Default::default())
            .and_then(|mut writer| writer.write())
            .expect("GLSL");
    }
}
