//! What a step changes is in view and readable, on each kind of screen. Run with `--nocapture` for the counts.

mod common;

use common::{Page, options};
use lanescope_core::trace::Problem;
use lanescope_core::{Options, Target};
use lanescope_viewer::camera::Camera;
use lanescope_viewer::layout::Rect;
use lanescope_viewer::library::{EXAMPLES, LESSONS};
use lanescope_viewer::protocol::{Place, Position, Query};
use lanescope_viewer::scene::{LABEL_SIZE, Scene, Screen, Venue};
use lanescope_viewer::story::{Story, Telling};

/// A canvas, the size that labels must have there, and up to how many changed nodes must all be in view.
#[derive(Clone, Copy)]
struct Demand {
    screen: Screen,
    label: f64,
    nodes: usize,
}

/// Each canvas is smaller than that of the window, which leaves room for banners.
const LAPTOP: Demand = Demand { screen: Screen { width: 630, height: 480, venue: Venue::Desk }, label: 11.0, nodes: 8 };
const PROJECTOR: Demand =
    Demand { screen: Screen { width: 640, height: 470, venue: Venue::Projector }, label: 16.0, nodes: 8 };
const PHONE: Demand = Demand { screen: Screen { width: 390, height: 260, venue: Venue::Phone }, label: 10.0, nodes: 4 };

#[derive(Default)]
struct Tally {
    stops: usize,
    larger: usize,
    faults: Vec<String>,
}

impl Tally {
    /// With `in_full`, the walk takes in routine and repeated steps.
    fn walk(&mut self, name: &str, source: &str, options: Options, demand: Demand, in_full: bool) {
        let mut page = Page::default();
        let overview = page.open(source, options, Place::Input);
        if matches!(overview.problem, Some(Problem::Refused(_))) {
            return;
        }
        let mut camera = Camera::default();
        for position in Story::of(&overview, &Telling { in_full, ..Telling::default() }).stops {
            let scene = page.frame(Query { position, screen: demand.screen, ..Query::default() }).scene;
            camera.follow(&scene, demand.screen);
            self.stops += 1;
            if let Err(fault) = self.judge(&scene, &camera, demand) {
                let Position { step, .. } = position;
                self.faults.push(format!("{name} on {:?}, step {step}: {fault}", overview.options.target));
            }
        }
    }

    fn judge(&mut self, scene: &Scene, camera: &Camera, demand: Demand) -> Result<(), String> {
        if LABEL_SIZE * camera.scale < demand.label {
            return Err(format!("labels of {:.1} px", LABEL_SIZE * camera.scale));
        }
        for (index, a) in scene.nodes.iter().enumerate() {
            if let Some(b) = scene.nodes[..index].iter().find(|b| a.rect.meets(b.rect)) {
                return Err(format!("t{} overlaps t{}", a.id, b.id));
            }
        }
        let clear = demand.screen.clear(scene.has_maps()).grown(Screen::MARGIN);
        let is_seen = |rect: Rect| Rect::around([clear, camera.on_screen(rect)].into_iter()) == Some(clear);
        let changed: Vec<Rect> = scene.nodes.iter().filter(|node| node.is_changed()).map(|node| node.rect).collect();
        let seen = changed.iter().filter(|&&rect| is_seen(rect)).count();
        let all = changed.len() + scene.changes_left_out;
        if all <= demand.nodes {
            return if seen == all { Ok(()) } else { Err(format!("{seen} of {all} changed nodes are in view")) };
        }
        self.larger += 1;
        let outside = camera.outside(scene);
        let marked = outside.above + outside.below + outside.left + outside.right;
        match seen >= 2 && seen + marked == changed.len() {
            true => Ok(()),
            false => Err(format!("of {all} changed nodes, {seen} are in view and {marked} marked")),
        }
    }

    fn walk_files(&mut self, folder: &str, demand: Demand, in_full: bool) {
        let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        for path in files.filter(|path| path.extension().is_some_and(|it| it == "ll")) {
            let source = std::fs::read_to_string(&path).unwrap();
            for function in Page::default().open(&source, Options::default(), Place::Input).functions {
                for target in [Target::Sse41, Target::Neon] {
                    let name = format!("{} @{function}", path.display());
                    self.walk(&name, &source, options(target, Some(&function)), demand, in_full);
                }
            }
        }
    }

    fn report(self, least_stops: usize) {
        println!("{} stops, of which {} change more nodes than must fit", self.stops, self.larger);
        assert!(
            self.faults.is_empty(),
            "{} faults:\n{}",
            self.faults.len(),
            self.faults[..self.faults.len().min(20)].join("\n")
        );
        assert!(self.stops >= least_stops, "{}", self.stops);
    }
}

#[test]
fn every_step_of_the_examples_and_small_kernels_on_a_laptop() {
    let mut tally = Tally::default();
    for example in EXAMPLES.iter() {
        tally.walk(example.title, example.setup.source(), example.setup.options(), LAPTOP, true);
    }
    for folder in ["../../static/examples", "../../core/tests/inputs/kernels", "tests/inputs/page"] {
        tally.walk_files(folder, LAPTOP, true);
    }
    tally.report(3000);
}

#[test]
fn every_step_of_large_kernels_on_a_laptop() {
    let mut tally = Tally::default();
    tally.walk_files("tests/inputs/kernels", LAPTOP, true);
    tally.report(3000);
}

#[test]
fn every_step_of_the_lessons_on_a_projector_and_a_phone() {
    let mut tally = Tally::default();
    for page in LESSONS.iter().flat_map(|lesson| &lesson.pages) {
        for demand in [PROJECTOR, PHONE] {
            tally.walk(&page.title, page.setup.source(), page.setup.options(), demand, true);
        }
    }
    tally.report(500);
}

#[test]
fn every_stop_of_the_small_kernels_on_a_projector_and_a_phone() {
    let mut tally = Tally::default();
    for demand in [PROJECTOR, PHONE] {
        tally.walk_files("../../core/tests/inputs/kernels", demand, false);
    }
    tally.report(1000);
}
