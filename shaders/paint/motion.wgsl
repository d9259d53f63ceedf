// Marks where an animated style would look different a moment later.

@fragment
fn motion(in: Fragment) -> @location(0) vec4<f32> {
    return vec4(select(0.0, 1.0, moves(spot_of(in)) && in.blends.x < 0.95));
}
