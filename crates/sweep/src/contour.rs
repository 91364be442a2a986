//! The break-even line, traced by marching squares over a map of the decision.

use super::engines::Map;

/// The side of the square that a path is drawn in.
pub const PATH_SIDE: f64 = 1e4;

/// Shares of the way across and up a map.
pub type Point = [f64; 2];

/// Short strokes that together run wherever the map crosses zero.
pub fn zero_line(map: &Map) -> Vec<[Point; 2]> {
    let (grid, mut strokes) = (map.grid, Vec::new());
    for (row, column) in (1..grid).flat_map(|row| (1..grid).map(move |column| (row, column))) {
        let corners = [
            [column - 1, row - 1],
            [column, row - 1],
            [column, row],
            [column - 1, row],
        ];
        let values = corners.map(|[column, row]| f64::from(map.cells[row * grid + column]));
        if values
            .iter()
            .all(|value| (*value > 0.0) == (values[0] > 0.0))
            || !values.iter().sum::<f64>().is_finite()
        {
            continue;
        }
        let edges = [(0, 1), (1, 2), (2, 3), (3, 0)].into_iter();
        let crossed = edges
            .filter(|&(from, to)| (values[from] > 0.0) != (values[to] > 0.0))
            .map(|(from, to)| {
                let share = values[from] / (values[from] - values[to]);
                let between = |axis: usize| {
                    corners[from][axis] as f64 * (1.0 - share) + corners[to][axis] as f64 * share
                };
                [0, 1].map(|axis| (between(axis) + 0.5) / grid as f64)
            });
        strokes.extend(crossed.collect::<Vec<Point>>().as_chunks::<2>().0);
    }
    strokes
}

/// As an SVG path, whose origin is at the top left.
pub fn svg_path(strokes: &[[Point; 2]]) -> String {
    let point = |[across, up]: Point| {
        format!(
            "{} {}",
            (across * PATH_SIDE) as u32,
            ((1.0 - up) * PATH_SIDE) as u32
        )
    };
    strokes
        .iter()
        .map(|&[from, to]| format!("M{}L{}", point(from), point(to)))
        .collect()
}
