//! Prints a plan as a compute shader. `operations.wgsl` holds what its steps call.
//!
//! Every number goes in the tables and none in the text, so a moved slider seldom needs a new shader.

use super::plan::{COLUMN, Cell, Plan, ROW, SAMPLE, Source};
use crate::formula::Operation;

/// The columns and the rows that one workgroup covers. An invocation takes four rows.
pub const WORKGROUP_SIDE: usize = 16;
/// The samples that one invocation counts before it adds to its cells.
pub const SAMPLES_AN_INVOCATION: usize = 512;
/// A quiet NaN, which the shader only ever handles as bits.
const NONE: u32 = 0x7fc0_0000;

pub struct Kernel {
    pub source: String,
    /// The plan's tables, end to end, as f32.
    pub tables: Vec<u8>,
}

pub fn print(plan: &Plan) -> Kernel {
    let (mut tables, mut for_a_cell, mut for_a_sample) = (Vec::new(), String::new(), String::new());
    for (id, value) in plan.values.iter().enumerate() {
        let expression = match &value.source {
            Source::Table(entries) => {
                let start = tables.len() / size_of::<u32>();
                let bits = entries.iter().map(|entry| {
                    if entry.is_nan() {
                        NONE
                    } else {
                        (*entry as f32).to_bits()
                    }
                });
                tables.extend(bits.flat_map(u32::to_le_bytes));
                let read = match value.varies {
                    COLUMN => format!("entry({start}u + id.x)"),
                    ROW => format!("entries({start}u + rows)"),
                    SAMPLE => format!("entry({start}u + draw)"),
                    _ => format!("entry({start}u)"),
                };
                format!(
                    "{}({read})",
                    if value.may_be_none {
                        "uncertain"
                    } else {
                        "certain"
                    }
                )
            }
            Source::Binary(operation, a, b) => format!("{}(v{a}, v{b})", function(*operation)),
            Source::Select([condition, yes, no]) => format!("choose(v{condition}, v{yes}, v{no})"),
        };
        match value.varies & SAMPLE {
            0 => for_a_cell += &format!("    let v{id} = {expression};\n"),
            _ => for_a_sample += &format!("        let v{id} = {expression};\n"),
        }
    }
    let ending = match plan.cell {
        Cell::Value(value) => format!("    add_to_cells(id, encoded(v{value}));"),
        Cell::CountAbove(left, right) => format!(
            "    var counts = vec4(0u);
    let first = tile.first_sample + id.z * {SAMPLES_AN_INVOCATION}u;
    let end = min(first + {SAMPLES_AN_INVOCATION}u, tile.end_sample);
    for (var draw = first; draw < end; draw++) {{
{for_a_sample}        counts += above(v{left}, v{right});
    }}
    add_to_cells(id, counts);"
        ),
    };
    let source = format!(
        "const NONE = {NONE}u;
{operations}
@compute @workgroup_size({WORKGROUP_SIDE}, {WORKGROUP_SIDE} / 4)
fn main(@builtin(global_invocation_id) id: vec3u) {{
    if id.x >= tile.grid || id.y * 4u >= tile.rows {{
        return;
    }}
    let rows = min(tile.first_row + id.y * 4u + vec4(0u, 1u, 2u, 3u), vec4(tile.grid - 1u));
{for_a_cell}{ending}
}}
",
        operations = include_str!("operations.wgsl"),
    );
    Kernel { source, tables }
}

fn function(operation: Operation) -> &'static str {
    match operation {
        Operation::Add => "add",
        Operation::Subtract => "subtract",
        Operation::Multiply => "multiply",
        Operation::Divide => "divide",
        Operation::Min => "lesser",
        Operation::Max => "greater",
        Operation::Power => "power",
        Operation::Series => "series",
        Operation::Less => "below",
        Operation::Otherwise => "otherwise",
    }
}
