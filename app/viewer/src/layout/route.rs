//! Routes edges. An edge crosses a row only straight through a gap, and turns only between rows.

use super::{Point, Rect, Spot, nearest_free};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fmt::Write;

/// Cubic Bézier curves, end to end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub start: Point,
    pub curves: Vec<[Point; 3]>,
}

impl Path {
    pub fn end(&self) -> Point {
        self.curves.last().map_or(self.start, |curve| curve[2])
    }

    /// Goes on to a point, leaving and arriving vertically.
    fn flow_to(&mut self, to: Point) {
        let from = self.end();
        let middle = (from.1 + to.1) / 2;
        match self.curves.last_mut() {
            Some(last) if from.0 == to.0 && last[0].0 == to.0 && last[1].1 == last[0].1 => last[2] = to,
            _ => self.curves.push([(from.0, middle), (to.0, middle), to]),
        }
    }

    /// Turns round, swinging out by `reach`.
    fn turn_to(&mut self, to: Point, reach: i32) {
        let from = self.end();
        self.curves.push([(from.0, from.1 + reach), (to.0, to.1 + reach + 1), to]);
    }

    /// SVG path data for what may be seen in `view`, or for all of it. A dotted line is slow to draw in proportion to
    /// its length, seen or not.
    pub fn svg(&self, view: Option<Rect>) -> String {
        let (mut data, mut from, mut pen) = (String::new(), self.start, None);
        for &[a, b, to] in &self.curves {
            let mut points = [std::mem::replace(&mut from, to), a, b, to];
            if let Some(view) = view {
                let hull = Rect::around(points.into_iter().map(Rect::at)).unwrap_or_default();
                if !hull.meets(view) {
                    continue;
                }
                if hull.width() == 0 {
                    points = points.map(|(x, y)| (x, y.clamp(view.top, view.bottom)));
                }
            }
            let [start, a, b, end] = points;
            if pen.replace(end) != Some(start) {
                let _ = write!(data, "M{} {}", start.0, start.1);
            }
            let _ = write!(data, "C{} {} {} {} {} {}", a.0, a.1, b.0, b.1, end.0, end.1);
        }
        data
    }
}

const ARROW_HEAD: i32 = 5;
const NODE_MARGIN: i32 = 9;
const LANE_SPACING: i32 = 5;
/// How far out of its way an edge goes to pass all rows in one straight line.
const DETOUR: i32 = 90;

pub struct Router {
    row_height: i32,
    row_gap: i32,
    /// What is in the way in each row, and for a lane, whose it is. Edges from one port share their lanes.
    obstacles: FxHashMap<i32, Vec<Obstacle>>,
}

struct Obstacle {
    span: (i32, i32),
    lane_of: Option<Point>,
    /// It is in the row above too.
    continues: bool,
}

impl Router {
    pub fn new(spots: &[Spot], row_height: i32, row_gap: i32) -> Self {
        let mut obstacles: FxHashMap<i32, Vec<Obstacle>> = FxHashMap::default();
        for spot in spots {
            let span = (spot.left - NODE_MARGIN, spot.left + spot.width + NODE_MARGIN);
            obstacles.entry(spot.row).or_default().push(Obstacle { span, lane_of: None, continues: false });
        }
        Self { row_height, row_gap, obstacles }
    }

    pub fn top(&self, row: i32) -> i32 {
        row * (self.row_height + self.row_gap)
    }

    fn bottom(&self, row: i32) -> i32 {
        self.top(row) + self.row_height
    }

    fn free(&self, wanted: i32, rows: std::ops::Range<i32>, port: Point) -> i32 {
        let mut taken = Vec::new();
        for row in rows.clone() {
            for it in self.obstacles.get(&row).into_iter().flatten() {
                if (row == rows.start || !it.continues) && it.lane_of != Some(port) {
                    taken.push(it.span);
                }
            }
        }
        if taken.iter().any(|&(low, high)| low < wanted && wanted < high) {
            nearest_free(wanted, taken)
        } else {
            wanted
        }
    }

    fn take(&mut self, x: i32, row: i32, port: Point, continues: bool) {
        let (row, span) = (self.obstacles.entry(row).or_default(), (x - LANE_SPACING, x + LANE_SPACING));
        if !row.iter().any(|it| it.span == span) {
            row.push(Obstacle { span, lane_of: Some(port), continues });
        }
    }

    /// From the bottom of one row to the top of another. Each end is an x and a row.
    pub fn route(&mut self, from: Point, to: Point) -> Path {
        let mut path = Path { start: (from.0, self.bottom(from.1)), curves: Vec::new() };
        let end = (to.0, self.top(to.1));
        if to.1 <= from.1 {
            let x = self.free((from.0 + to.0) / 2, to.1..from.1 + 1, from);
            (to.1..=from.1).for_each(|row| self.take(x, row, from, row > to.1));
            path.turn_to((x, self.bottom(from.1)), self.row_gap * 4 / 5);
            path.flow_to((x, end.1));
            path.turn_to(end, -self.row_gap * 4 / 5);
            return path;
        }
        let rows = from.1 + 1..to.1;
        let detour = |x: &i32| (x - from.0).abs() + (x - to.0).abs() - (from.0 - to.0).abs();
        let near_start = self.free(from.0, rows.clone(), from);
        let near_end = if detour(&near_start) > 0 { self.free(to.0, rows.clone(), from) } else { near_start };
        let straight = Some(std::cmp::min_by_key(near_start, near_end, detour))
            .filter(|x| detour(x) <= 2 * DETOUR + 40 * rows.len() as i32);
        for row in rows {
            let x = straight.unwrap_or_else(|| self.free(path.end().0, row..row + 1, from));
            self.take(x, row, from, row > from.1 + 1 && x == path.end().0);
            path.flow_to((x, self.top(row)));
            path.flow_to((x, self.bottom(row)));
        }
        path.flow_to((end.0, end.1 - ARROW_HEAD));
        path.flow_to(end);
        path
    }
}
