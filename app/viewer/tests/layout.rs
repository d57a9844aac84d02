//! The layout of every step of every example. Run with `--nocapture` to see how still it holds.

mod common;

use common::{Page, at};
use lanescope_viewer::layout::{Path, Rect};
use lanescope_viewer::library::EXAMPLES;
use lanescope_viewer::protocol::Query;
use lanescope_viewer::scene::{Life, Scene};
use std::collections::BTreeMap;

fn points(path: &Path) -> Vec<(f64, f64)> {
    let mut from = path.start;
    let mut points = Vec::new();
    for &[a, b, to] in &path.curves {
        let samples = 4 + ((to.0 - from.0).abs() + (to.1 - from.1).abs()) / 12;
        points.extend((0..=samples).map(|sample| {
            let (t, s) = (f64::from(sample) / f64::from(samples), 1.0 - f64::from(sample) / f64::from(samples));
            let weighted = [(from, s * s * s), (a, 3.0 * s * s * t), (b, 3.0 * s * t * t), (to, t * t * t)];
            weighted.iter().fold((0.0, 0.0), |sum, (point, weight)| {
                (sum.0 + f64::from(point.0) * weight, sum.1 + f64::from(point.1) * weight)
            })
        }));
        from = to;
    }
    points
}

fn assert_clear(scene: &Scene, place: &str) {
    for (index, a) in scene.nodes.iter().enumerate() {
        for b in &scene.nodes[..index] {
            let apart = |a: Rect, b: Rect| a.right <= b.left || a.bottom <= b.top;
            assert!(apart(a.rect, b.rect) || apart(b.rect, a.rect), "{place}: t{} overlaps t{}", a.id, b.id);
        }
    }
    for edge in &scene.edges {
        for (x, y) in points(&edge.path) {
            let between =
                |low: i32, value: f64, high: i32| f64::from(low) + 0.01 < value && value < f64::from(high) - 0.01;
            let crossed = scene.nodes.iter().find(|node| {
                between(node.rect.top, y, node.rect.bottom) && between(node.rect.left, x, node.rect.right)
            });
            assert_eq!(crossed.map(|node| node.id), None, "{place}: the edge from t{} to t{}", edge.from, edge.to);
        }
    }
}

/// Of the nodes that the step does not touch: how many keep their place relative to each other, and how many there are.
fn stillness(before: &Scene, after: &Scene) -> (usize, usize) {
    let mut shifts = BTreeMap::new();
    for node in after.nodes.iter().filter(|node| node.life == Life::Stays && !node.matched) {
        if let Some(old) = before.nodes.iter().find(|old| old.id == node.id) {
            *shifts.entry((node.rect.left - old.rect.left, node.rect.top - old.rect.top)).or_insert(0) += 1;
        }
    }
    (shifts.values().copied().max().unwrap_or(0), shifts.values().sum())
}

#[test]
fn nothing_overlaps_and_untouched_nodes_hold_still() {
    let (mut all_still, mut all_untouched, mut steps) = (0, 0, 0);
    for example in EXAMPLES.iter() {
        let mut page = Page::default();
        let overview = page.open(example.setup.source(), example.setup.options(), example.setup.place());
        let mut last = Scene::default();
        let (mut still, mut untouched) = (0, 0);
        for step in 0..=overview.last_step() {
            let own = page.frame(at(step)).scene;
            assert_clear(&own, &format!("{}, step {step}", example.title));
        }
        page.open(example.setup.source(), example.setup.options(), example.setup.place());
        for step in 0..=overview.last_step() {
            let scene = page.frame(Query { whole: true, ..at(step) }).scene;
            assert_clear(&scene, &format!("{}, step {step}", example.title));
            let phase = |step: u32| overview.step(step.max(1)).map(|row| row.phase);
            if step > 0 && phase(step) == phase(step - 1) {
                let counts = stillness(&last, &scene);
                (still, untouched) = (still + counts.0, untouched + counts.1);
            }
            last = scene;
        }
        println!("{still:6} of {untouched:6} hold still in: {}", example.title);
        (all_still, all_untouched, steps) =
            (all_still + still, all_untouched + untouched, steps + overview.last_step());
    }
    println!("{all_still} of {all_untouched} untouched nodes hold still, over {steps} steps");
    assert!(all_still * 10 > all_untouched * 9);
}

#[test]
fn a_cycle_has_an_edge_that_runs_upwards() {
    let setup = &EXAMPLES.iter().find(|example| example.setup.settings.contains("post-increment-cycle")).unwrap().setup;
    let mut page = Page::default();
    let step = page.open(setup.source(), setup.options(), setup.place()).landing.position.step;
    let scene = page.frame(at(step)).scene;
    let upwards = scene.edges.iter().filter(|edge| edge.on_path && edge.path.end().1 < edge.path.start.1);
    assert_eq!(upwards.count(), 1);
}
