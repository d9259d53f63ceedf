//! A wrong formula gets an error that names the fault and points at it.

use super::{file, refusal};
use vastmap::internals::load;

/// The line and the column that an error points at, and the text under its carets.
fn pointed(error: &str) -> (usize, usize, String) {
    let place =
        error.split("--> ").nth(1).unwrap_or_else(|| panic!("{error}")).lines().next().unwrap();
    let numbers: Vec<usize> = place.split(':').skip(1).map(|it| it.parse().unwrap()).collect();
    let lines: Vec<&str> = error.lines().collect();
    let carets = lines.iter().position(|line| line.trim_end().ends_with('^')).unwrap();
    let marked = lines[carets - 1].chars().zip(lines[carets].chars()).filter(|it| it.1 == '^');
    (numbers[0], numbers[1], marked.map(|it| it.0).collect())
}

#[test]
fn each_fault_is_named_and_marked() {
    for (formula, marked, words) in [
        ("1 + hieght", "hieght", "did you mean `height`?"),
        ("x * 2", "x", "east_km(0)"),
        ("nois(300)", "nois", "did you mean `noise`?"),
        ("1 + noise", "noise", "call it"),
        ("height(3)", "height", "leave out the brackets"),
        ("noise(perod = 300)", "perod", "did you mean `period`?"),
        ("noise(octaves = 3)", "noise", "needs `period`"),
        ("noise(300, period = 3)", "period", "given twice"),
        ("noise(period = 300, 4)", "4", "needs a name"),
        ("abs(1, 22)", "22", "is called as `abs(v)`"),
        ("noise(height * 2)", "height", "one number for the whole world"),
        ("noise(1)", "1", "from 2 to 16000000"),
        ("noise(1 / 0)", "1 / 0", "not inf"),
        ("noise(90, 17)", "17", "from 1 to 16"),
        ("noise(90, kind = 'perln')", "'perln'", "did you mean `perlin`?"),
        ("noise(90, name = 3)", "3", "must be text"),
        ("spots(50, 51)", "51", "from 0 to 50"),
        ("east_km(4611686018427387905)", "4611686018427387905", "must be a block within"),
        ("east_km(1e18)", "1e18", "as a whole number"),
        ("height / 100000", "100000", "above -32768 and below 32768"),
        ("biome == 'desrt'", "'desrt'", "no biome `desrt`"),
        ("biome == ocean", "ocean", "in quotes"),
        ("height == 'ocean'", "height", "only `biome`"),
        ("'a' + 1", "'a'", "text cannot be used"),
        ("curve(height, [[1, 0], [0, 1]])", "0", "no less than the one before"),
        ("curve(height, [1, 0])", "1", "a list of two"),
        ("2 * (1 + 3", "(", "never closed"),
        ("1 + 3)", ")", "no bracket is open"),
        ("1 +", "+", "a value must follow"),
        ("3km", "3km", "is not a number"),
        ("0,5", ",", "decimal point"),
        ("height > 1 && slope < 2", "&&", "write `and`"),
        ("height = 1", "=", "compare with `==`"),
        ("height^2", "^", "pow(a, b)"),
        ("biome == “ocean”", "“", "straight quotes"),
        ("f + 1", "f", "`fields.f` -> `fields.f`"),
    ] {
        let error = refusal("terrain", &format!("fields.f = \"{formula}\""));
        assert!(error.contains("in `fields.f`") && error.contains(words), "{error}");
        let (line, _, text) = pointed(&error);
        assert_eq!((line, &*text), (3, marked), "{error}");
    }
}

#[test]
fn the_place_is_right_in_every_style_of_string() {
    for (literal, line, column) in [
        ("'1 + oops'", 3, 17),
        (r#""(biome == \"desert\") + oops""#, 3, 37),
        (r#""\u0031\t+ oops""#, 3, 23),
        ("'''\n1 + # é\n  oops'''", 5, 3),
        ("\"\"\"\r\n1 + \\\r\n\r\n   2 * oops\"\"\"", 6, 8),
        ("{ about = 'é', formula = 'oops' }", 3, 38),
    ] {
        assert_eq!(
            pointed(&refusal("flat", &format!("fields.f = {literal}"))),
            (line, column, "oops".into()),
            "{literal}"
        );
    }
    let error = load("my.toml", file("flat", "").as_bytes(), &["fields.f=1 + oops".into()])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("1 + oops\n") && error.contains("    ^^^^\n") && error.contains("in --set"),
        "{error}"
    );
}

#[test]
fn a_circle_is_refused_with_its_path() {
    for (kind, keys, path) in [
        (
            "flat",
            "[fields]\na = 'b'\nb = '1 + c'\nc = 'b'",
            "`fields.b` -> `fields.c` -> `fields.b`",
        ),
        (
            "flat",
            "[functions]\nf = 'g()'\ng = 'f()'",
            "`functions.f` -> `functions.g` -> `functions.f`",
        ),
        ("flat", "functions.f = 'a'\nfields.a = 'f()'", "`fields.a` -> `fields.a`"),
        (
            "flat",
            "rules = [{ biome = 'desert', when = 'habitat > 1' }, { biome = 'forest' }]",
            "`rules.0.when` -> `habitat` -> `rules.0.when`",
        ),
        (
            "terrain",
            "fields.a = 'slope'\nformulas.height = 'height + a'",
            "`fields.a` -> `slope` -> `formulas.height` -> `fields.a`",
        ),
        (
            "terrain",
            "formulas.height = 'temperature'",
            "`formulas.height` -> `temperature` -> `formulas.height`",
        ),
        (
            "side",
            "[formulas]\ntemperature = 'humidity'\nhumidity = 'temperature'",
            "`humidity` -> `formulas.humidity` -> `temperature`",
        ),
        (
            "side",
            "fields.a = 'block'\nores = [{ block = 'gold', when = 'a' }]",
            "`block` -> `ores.0.when`",
        ),
    ] {
        let error = refusal(kind, keys);
        assert!(error.contains("makes a circle") && error.contains(path), "{error}");
    }
}

#[test]
fn formulas_past_a_limit_are_refused() {
    let sum = |count: usize, term: &dyn Fn(usize) -> String| {
        Vec::from_iter((2..count + 2).map(term)).join("+")
    };
    let nested = |body: &str| -> String {
        let calls = (0..60).map(|n| {
            format!(
                "functions.f{n} = {{ arguments = ['v'], formula = '{}' }}\n",
                body.replace('g', &format!("f{}", n + 1))
            )
        });
        calls.collect::<String>()
            + "functions.f60 = { arguments = ['v'], formula = 'v + noise(v)' }\nfields.f = 'f0(9)'"
    };
    let field = |formula: String| format!("fields.f = '{formula}'");
    let rules = format!(
        "rules = [{}{{ biome = 'forest' }}]",
        "{ biome = 'desert', when = 'humidity' }, ".repeat(65)
    );
    for (keys, words) in [
        (field("1+".repeat(3000) + "1"), "over the limit of 4096"),
        (field("(".repeat(2000)), "nested more than 32 deep"),
        (field("-".repeat(4000) + "1"), "nested more than 32 deep"),
        (field(sum(33, &|n| format!("cells({n})"))), "33 noises, cells, spots and positions"),
        (field(sum(5, &|n| format!("noise({n}e6, 16)"))), "80 octaves"),
        (
            format!("fields.h = 'humidity'\n{}", field(sum(500, &|n| format!("h*{n}")))),
            "steps, over the limit of 1000",
        ),
        (nested("g(v) + g(v + 1)"), "more than 10000 parts"),
        (nested("g(v + v)"), "more than 10000 parts"),
        (nested("-(-(-(-(-(-(g(v)))))))"), "nested more than 256 deep"),
        (rules, "more than 64 `rules` have a `when`"),
    ] {
        let error = refusal("flat", &keys);
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn wrong_definitions_are_refused() {
    for (kind, keys, words) in [
        ("terrain", "fields.height = '1'", "change the layer under [formulas]"),
        ("flat", "fields.'iron ore' = '1'", "cannot be called `iron ore`"),
        ("flat", "fields.'../up' = '1'", "cannot be called"),
        ("flat", "fields.splat = '1'", "cannot be called `splat`"),
        ("flat", "parameters.a = 1\nfields.a = '1'", "the name of a parameter"),
        ("flat", "functions.noise = '1'", "a built-in function"),
        ("flat", "functions.f = { arguments = ['a', 'a'], formula = 'a' }", "another argument"),
        ("flat", "functions.unused = 'oops'", "unknown name `oops`"),
        (
            "flat",
            "parameters.a = { value = 3, max = 2 }",
            "`parameters.a` must be at most 2, not 3",
        ),
        ("flat", "parameters.a = 'high'", "must be a number"),
        ("flat", "fields.a = { unit = 'm' }", "`fields.a.formula` is missing"),
        ("flat", "fields.a = { formula = '1', range = [2, 2] }", "must rise"),
        ("flat", "formulas.height = '1'", "unknown key `formulas.height`"),
        ("flat", "formulas.density = '1'", "did you mean `plant_density`?"),
        ("flat", "start = { at = [0, 0], when = '1' }", "write `near`"),
        (
            "flat",
            "rules = [{ biome = 'forest', when = '1' }]",
            "end with a rule that has a biome and no conditions",
        ),
        ("side", "rules = [{ biome = 'sky', when = '1' }]", "end with a rule"),
        ("side", "ores = [{ block = 'water', when = '1' }]", "`ores.0.block` cannot be `water`"),
    ] {
        let error = refusal(kind, keys);
        assert!(error.contains(words), "{error}");
    }
}
