// What the overlays that take four samples at a time share.

struct Job {
    unused: array<vec4<u32>, 8>,
}

fn is_inside(id: vec3<u32>) -> bool {
    return id.x * 4u < batch.width * batch.height;
}

fn input_of(id: vec3<u32>, index: u32) -> vec4<i32> {
    let row = id.x * 4u / batch.width;
    return load_four(id.y, batch.inputs[index], id.x * 4u - row * batch.width, row);
}

fn write(id: vec3<u32>, index: u32, samples: vec4<i32>) {
    let row = id.x * 4u / batch.width;
    store_four(id.y, batch.planes[index], id.x * 4u - row * batch.width, row, samples);
}

// One word of each of the four samples' records, which have `size` words.
fn record_words(id: vec3<u32>, size: u32, word: u32) -> vec4<i32> {
    let at = id.x * 4u * size + word;
    return bitcast<vec4<i32>>(vec4(data_word(id.y, at), data_word(id.y, at + size), data_word(id.y, at + 2u * size), data_word(id.y, at + 3u * size)));
}
