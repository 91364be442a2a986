//! Chooses the side of its point that each label of a plot stands on, so that labels stay inside and apart.

use super::{Corner, Plot};

/// The size of a character and of a line, in % of the narrowest plot.
const CHARACTER: f64 = 2.3;
const LINE: f64 = 10.0;

/// Left, right, bottom and top, in % of the plot.
type Area = [f64; 4];

impl Corner {
    /// This corner, and then the others in order of likeness.
    fn choices(self) -> [Corner; 4] {
        use Corner::{AboveLeft, AboveRight, BelowLeft, BelowRight};
        match self {
            AboveLeft => [AboveLeft, AboveRight, BelowLeft, BelowRight],
            AboveRight => [AboveRight, AboveLeft, BelowRight, BelowLeft],
            BelowLeft => [BelowLeft, BelowRight, AboveLeft, AboveRight],
            BelowRight => [BelowRight, BelowLeft, AboveRight, AboveLeft],
        }
    }

    fn area(self, x: f64, y: f64, width: f64) -> Area {
        let left = if matches!(self, Corner::AboveLeft | Corner::BelowLeft) {
            x - width
        } else {
            x
        };
        let bottom = if matches!(self, Corner::BelowLeft | Corner::BelowRight) {
            y - LINE
        } else {
            y
        };
        [left, left + width, bottom, bottom + LINE]
    }
}

/// A corner for each mark, given the length of its words. A mark outside the axes gets none, and so does a plain label
/// with no free side.
pub fn corners(plot: &Plot, lengths: &[usize]) -> Vec<Option<Corner>> {
    let mut corners = vec![None; plot.marks.len()];
    let mut taken: Vec<Area> = Vec::new();
    // Dots choose first: they hold the user's own point.
    for dots in [true, false] {
        for (index, mark) in plot
            .marks
            .iter()
            .enumerate()
            .filter(|(_, mark)| mark.dot == dots)
        {
            let (x, y) = (plot.x.position(mark.x), plot.y.position(mark.y));
            if ![x, y].iter().all(|at| (-0.1..=100.1).contains(at)) {
                continue;
            }
            let area = |corner: Corner| corner.area(x, y, lengths[index] as f64 * CHARACTER);
            let is_inside = |corner: &Corner| {
                area(*corner)
                    .iter()
                    .all(|edge| (-2.0..=104.0).contains(edge))
            };
            let is_free = |corner: &Corner| {
                let own = area(*corner);
                taken.iter().all(|other| {
                    own[1] <= other[0]
                        || other[1] <= own[0]
                        || own[3] <= other[2]
                        || other[3] <= own[2]
                })
            };
            let mut inside = mark.corner.choices().into_iter().filter(is_inside);
            let free = inside.clone().find(is_free);
            corners[index] = if dots {
                free.or(inside.next()).or(Some(mark.corner))
            } else {
                free
            };
            taken.extend(corners[index].map(area));
        }
    }
    corners
}
