//! The actions that keys and menus trigger, and the table of key bindings.

use crate::kind::style::Effect;
use egui::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ZoomIn,
    ZoomOut,
    GoTo,
    GoHome,
    Palette,
    NewWorld,
    OpenWorld,
    EditSeed,
    RandomSeed,
    NextLayer,
    NextStyle,
    NextHighlight,
    ToggleExplorer,
    Stance(Stance),
    FaceNorth,
    CopyView,
    PasteView,
    SavePicture,
    Bookmark,
    Cancel,
    Design(Command),
    Tool(Tool),
    Toggle(Switch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    Effect(Effect),
    ChunkGrid,
    CellGrid,
    TileGrid,
    Streaming,
    Legend,
    Minimap,
    Performance,
    Panels,
    Help,
}

/// A way to see the land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Map,
    Orbit,
    Fly,
    Walk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Panel,
    Statistics,
    Ruler,
    Undo,
    Redo,
    Save,
    SaveAs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Search,
    Library,
    Edit,
    Export,
}

pub struct Binding {
    pub action: Action,
    pub keys: &'static [Key],
    /// The key's name in the help. With `Ctrl+`, the key needs Ctrl, or Command on a Mac.
    pub shortcut: &'static str,
    pub label: &'static str,
}

const fn bind(
    action: Action,
    keys: &'static [Key],
    shortcut: &'static str,
    label: &'static str,
) -> Binding {
    Binding { action, keys, shortcut, label }
}

/// A tooltip: what an action does, and its key.
pub fn tip(action: Action) -> String {
    let binding = BINDINGS.iter().find(|binding| binding.action == action);
    binding.map(|it| format!("{}  ({})", it.label, it.shortcut)).unwrap_or_default()
}

const fn toggle(effect: Effect) -> Action {
    Action::Toggle(Switch::Effect(effect))
}

pub const BINDINGS: &[Binding] = &[
    bind(Action::ZoomIn, &[Key::Plus, Key::Equals], "+", "Zoom in"),
    bind(Action::ZoomOut, &[Key::Minus], "-", "Zoom out"),
    bind(Action::GoTo, &[Key::G], "G", "Go to coordinates"),
    bind(Action::GoHome, &[Key::Home, Key::Num0], "Home", "Fly to the start"),
    bind(Action::Stance(Stance::Walk), &[Key::Num1], "1", "Walk, at eye level"),
    bind(Action::Stance(Stance::Map), &[Key::Num2], "2", "The map, from above"),
    bind(Action::Stance(Stance::Orbit), &[Key::Num3], "3", "Tilt into 3D"),
    bind(Action::Stance(Stance::Fly), &[Key::Num4], "4", "Fly freely"),
    bind(Action::FaceNorth, &[Key::Num5], "5", "Face north"),
    bind(Action::Palette, &[Key::K], "Ctrl+K", "Search all actions"),
    bind(Action::NewWorld, &[Key::N], "Ctrl+N", "New world: presets and recipes"),
    bind(Action::OpenWorld, &[Key::O], "Ctrl+O", "Open a world file"),
    bind(Action::EditSeed, &[Key::N], "N", "Type a seed"),
    bind(Action::RandomSeed, &[Key::R], "R", "Random seed"),
    bind(Action::NextLayer, &[Key::L], "L", "Next layer"),
    bind(Action::NextStyle, &[Key::Y], "Y", "Next style"),
    bind(Action::NextHighlight, &[Key::B], "B", "Highlight the next in the legend"),
    bind(Action::ToggleExplorer, &[Key::E], "E", "Drop or remove the explorer"),
    bind(Action::CopyView, &[], "Ctrl+C", "Copy the view as text"),
    bind(Action::PasteView, &[], "Ctrl+V", "Paste a view or coordinates"),
    bind(Action::Bookmark, &[Key::D], "Ctrl+D", "Bookmark this view"),
    bind(Action::Tool(Tool::Search), &[Key::F], "Ctrl+F", "Find places and seeds"),
    bind(Action::Tool(Tool::Library), &[Key::B], "Ctrl+B", "Bookmarks and history"),
    bind(Action::Tool(Tool::Edit), &[Key::F6], "F6", "Paint, plant and sculpt"),
    bind(Action::Tool(Tool::Export), &[Key::E], "Ctrl+E", "Export an area"),
    bind(Action::Design(Command::Panel), &[Key::F2], "F2", "Design the world"),
    bind(Action::Design(Command::Statistics), &[Key::F4], "F4", "Statistics"),
    bind(Action::Design(Command::Ruler), &[Key::R], "Ctrl+R", "Ruler"),
    bind(Action::Design(Command::Save), &[Key::S], "Ctrl+S", "Save the world"),
    bind(Action::Design(Command::SaveAs), &[Key::S], "Ctrl+Shift+S", "Save the world as"),
    bind(Action::SavePicture, &[Key::P], "Ctrl+P", "Save a picture"),
    bind(Action::Design(Command::Undo), &[Key::Z], "Ctrl+Z", "Undo"),
    bind(Action::Design(Command::Redo), &[Key::Z], "Ctrl+Shift+Z", "Redo"),
    bind(Action::Cancel, &[Key::Escape], "Esc", "Close, or clear the highlight"),
    bind(toggle(Effect::Hillshade), &[Key::I], "I", "Hillshade"),
    bind(toggle(Effect::Contours), &[Key::U], "U", "Contour lines"),
    bind(toggle(Effect::Ecotones), &[Key::J], "J", "Ecotones and map tints"),
    bind(toggle(Effect::Textures), &[Key::X], "X", "Textures"),
    bind(toggle(Effect::Animation), &[Key::Z], "Z", "Animation"),
    bind(toggle(Effect::Plants), &[Key::P], "P", "Plants"),
    bind(toggle(Effect::Buildings), &[Key::Q], "Q", "Buildings"),
    bind(toggle(Effect::Markers), &[Key::F], "F", "Markers and roads"),
    bind(toggle(Effect::Labels), &[Key::F7], "F7", "Names"),
    bind(Action::Toggle(Switch::ChunkGrid), &[Key::C], "C", "Chunk grid"),
    bind(Action::Toggle(Switch::CellGrid), &[Key::V], "V", "Cell grid and sites"),
    bind(Action::Toggle(Switch::TileGrid), &[Key::T], "T", "Tile grid"),
    bind(Action::Toggle(Switch::Streaming), &[Key::O], "O", "Explorer's chunks and distances"),
    bind(Action::Toggle(Switch::Legend), &[Key::K], "K", "Legend"),
    bind(Action::Toggle(Switch::Minimap), &[Key::M], "M", "Minimap"),
    bind(Action::Toggle(Switch::Performance), &[Key::F3], "F3", "Performance"),
    bind(Action::Toggle(Switch::Panels), &[Key::H], "H", "All panels"),
    bind(Action::Toggle(Switch::Help), &[Key::Questionmark, Key::F1], "?", "Keys"),
];
