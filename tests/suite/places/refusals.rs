//! Rules that cannot be met, or would take too long.

use super::with;
use vastmap::{Block, World};

#[test]
fn a_wrong_rule_is_refused_with_its_cause() {
    let chain =
        String::from_iter((1..20).map(|it| format!("[places.p{it}]\nnear.p{} = 1500\n", it - 1)));
    for (keys, cause) in [
        ("[places.city]", "cannot be called `city`"),
        ("[places.'two words']", "cannot be called"),
        ("[places.a]\nspacing = 100\nseparation = 101", "at most its `spacing`"),
        ("[places.a]\nspacing = 100\nradius = 101", "at most its `spacing`"),
        ("[places.a]\nring_km = [1, 2]", "needs a `count`"),
        ("[places.a]\ncount = 2\nchance = 0.5", "no meaning beside `count`"),
        ("[places.a]\ncount = 2\nring_km = [3, 2]", "must rise"),
        ("[places.a]\ncount = 60\nseparation = 2000", "does not fit"),
        ("[places.a]\nnear.b = 5\n[places.b]", "only kinds above it"),
        ("[places.a]\naway_from.a = 5", "`separation` keeps its own apart"),
        ("[places.hut]\n[places.b]\nnear.hat = 5", "did you mean `hut`"),
        ("[places.a]\nnear.city = 5", "cannot name `city`"),
        ("[places.a]\n[places.b]\nnear.a = 5\naway_from.a = 6", "cannot be both"),
        ("[places.a]\nspacing = 32\n[places.b]\nnear.a = 9000", "would take too long"),
        (&format!("[places.p0]\n{chain}"), "would take too long"),
        ("[places.a]\nwhen = 'hight > 1'", "unknown name `hight`"),
    ] {
        let error = World::from_toml(&format!("format = 1\nkind = 'flat'\n{keys}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
    let world = with("flat", "[places.a]\nspacing = 100");
    let error = world.markers(Block::new(0, 0), Block::new(6400, 6399)).unwrap_err();
    assert!(error.to_string().contains("over the limit of 4096"), "{error}");
}
