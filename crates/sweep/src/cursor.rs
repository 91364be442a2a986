//! Places on a map: the user's own point, and where a pointer or an arrow key comes to rest.

use model::whatif::Side;

use super::contour::Point;
use super::subject::Subject;

impl Subject {
    fn sides(&self) -> [Side; 2] {
        [self.job.x, self.job.y]
    }

    fn own_values(&self) -> [f64; 2] {
        self.sides().map(|side| self.scenario[side.input].value)
    }

    pub fn shares(&self, values: [f64; 2]) -> Point {
        [0, 1].map(|axis| self.sides()[axis].share(values[axis]))
    }

    /// Nothing, if it lies off the map.
    pub fn own_point(&self) -> Option<Point> {
        Some(self.shares(self.own_values()))
            .filter(|point| point.iter().all(|share| (0.0..=1.0).contains(share)))
    }

    /// The round values nearest to a point.
    pub fn nearest(&self, point: Point) -> [f64; 2] {
        self.stepped(
            Some([0, 1].map(|axis| self.sides()[axis].at(point[axis]))),
            [0.0; 2],
        )
    }

    /// The values so many stops on from the cursor or, with no cursor, from the user's own. An arrow key leaves the
    /// other axis's value as it is, round or not.
    pub fn stepped(&self, cursor: Option<[f64; 2]>, stops: [f64; 2]) -> [f64; 2] {
        let from = cursor.unwrap_or(self.own_values());
        [0, 1].map(|axis| {
            let side = self.sides()[axis];
            let stays = stops[axis] == 0.0
                && stops != [0.0; 2]
                && (side.from..=side.to).contains(&from[axis]);
            if stays {
                from[axis]
            } else {
                side.stop(self.scenario.input(side.input), from[axis], stops[axis])
            }
        })
    }
}
