//! Builds a binary glTF 2.0 file: meshes with colours at their vertices, and nodes that share them.

use super::error::{ExportError, refusal, writing};
use super::file::Output;
use crate::layer::color::Rgb;
use bytemuck::{Pod, cast_slice};
use egui::ecolor::linear_from_gamma;
use serde::Serialize;
use serde_json::{Value, json};

// The format's numbers for the types of components, and for what a view holds.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Clone, Copy, Default)]
pub enum Material {
    #[default]
    Matte,
    Water,
}

/// Its triangles are anticlockwise from outside.
#[derive(Default)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// In sRGB. Water has none.
    pub colors: Vec<Rgb>,
    pub triangles: Vec<[u32; 3]>,
    pub material: Material,
}

#[derive(Default, Serialize)]
pub struct Node {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translation: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<[f32; 3]>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Glb {
    nodes: Vec<Node>,
    meshes: Vec<Value>,
    accessors: Vec<Value>,
    buffer_views: Vec<Value>,
    #[serde(skip)]
    bytes: Vec<u8>,
}

impl Glb {
    /// Gives its index.
    pub fn add_node(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Gives its index. It must have a triangle.
    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh) -> usize {
        let bound = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| mesh.positions.iter().map(|it| it[axis]).reduce(pick))
        };
        let position = json!({ "componentType": FLOAT, "type": "VEC3", "min": bound(f32::min), "max": bound(f32::max) });
        let mut attributes = json!({
            "POSITION": self.add_accessor(&mesh.positions, VERTICES, position),
            "NORMAL": self.add_accessor(&mesh.normals, VERTICES, json!({ "componentType": FLOAT, "type": "VEC3" })),
        });
        if !mesh.colors.is_empty() {
            let linear = |color: &Rgb| {
                let [red, green, blue] =
                    color.map(|it| (linear_from_gamma(it / 255.0) * 65535.0).round() as u16);
                [red, green, blue, u16::MAX]
            };
            let colors: Vec<[u16; 4]> = mesh.colors.iter().map(linear).collect();
            let color =
                json!({ "componentType": UNSIGNED_SHORT, "type": "VEC4", "normalized": true });
            attributes["COLOR_0"] = self.add_accessor(&colors, VERTICES, color).into();
        }
        let index = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR" });
        let indices = self.add_accessor(mesh.triangles.as_flattened(), INDICES, index);
        let primitive = json!({ "attributes": attributes, "indices": indices, "material": mesh.material as u8 });
        self.meshes.push(json!({ "name": name, "primitives": [primitive] }));
        self.meshes.len() - 1
    }

    /// Every item is a multiple of four bytes long, so all views are aligned.
    fn add_accessor<T: Pod>(&mut self, items: &[T], target: u32, mut accessor: Value) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": size_of_val(items), "target": target });
        (accessor["bufferView"], accessor["count"]) =
            (self.buffer_views.len().into(), items.len().into());
        self.bytes.extend_from_slice(cast_slice(items));
        self.buffer_views.push(view);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    /// `roots` are the nodes of its scene.
    pub fn write(&self, file: &mut Output, roots: &[usize]) -> Result<(), ExportError> {
        #[derive(Serialize)]
        struct Document<'a> {
            #[serde(flatten)]
            head: Value,
            #[serde(flatten)]
            body: &'a Glb,
        }
        let head = json!({
            "asset": { "version": "2.0", "generator": concat!("vastmap ", env!("CARGO_PKG_VERSION")) },
            "scene": 0,
            "scenes": [{ "nodes": roots }],
            "buffers": [{ "byteLength": self.bytes.len() }],
            "materials": [
                { "name": "matte", "pbrMetallicRoughness": { "metallicFactor": 0.0, "roughnessFactor": 1.0 } },
                {
                    "name": "water", "alphaMode": "BLEND", "doubleSided": true,
                    "pbrMetallicRoughness": { "baseColorFactor": [0.02, 0.13, 0.2, 0.8], "metallicFactor": 0.0, "roughnessFactor": 0.15 },
                },
            ],
        });
        let mut text =
            serde_json::to_vec(&Document { head, body: self }).map_err(writing(file.path()))?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let too_long = |_| {
            refusal(
                file.path(),
                "it would be over the format's limit of 4 GiB; split it with --tile",
            )
        };
        let length = u32::try_from(28 + text.len() + self.bytes.len()).map_err(too_long)?;
        let [version, length, text_length, bytes_length] =
            [2, length, text.len() as u32, self.bytes.len() as u32].map(u32::to_le_bytes);
        let parts: [&[u8]; 9] = [
            b"glTF",
            &version,
            &length,
            &text_length,
            b"JSON",
            &text,
            &bytes_length,
            b"BIN\0",
            &self.bytes,
        ];
        parts.into_iter().try_for_each(|part| file.put(part))
    }
}
