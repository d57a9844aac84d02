//! Drives the viewer's camera: by the frames that come, by commands, and by the pointer.

use super::super::widgets::{use_screen, use_size};
use crate::store::Store;
use gloo_events::{EventListener, EventListenerOptions};
use lanescope_viewer::camera::{Camera, Point};
use lanescope_viewer::protocol::{Frame, Spotlight};
use lanescope_viewer::scene::{SceneNode, Screen};
use lanescope_viewer::state::{Action, DocumentId, Part};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// A press that moves by more pixels than this is a drag.
const SLACK: f64 = 4.0;

pub struct Controls {
    pub camera: Camera,
    pub gliding: bool,
    /// The last press of the pointer was a drag, not a click.
    pub dragged: Rc<RefCell<bool>>,
}

/// The camera, and what it last reacted to.
#[derive(Default)]
struct Rig {
    camera: Camera,
    gliding: bool,
    function: Option<(DocumentId, Option<String>)>,
    frame: Option<Rc<Frame>>,
    screen: Screen,
    command: u32,
    wanted: Option<Spotlight>,
}

fn is_same_picture(a: &Frame, b: &Frame) -> bool {
    let place = |node: &SceneNode| (node.id, node.rect);
    let is_alike = a.position == b.position && a.scene.extent == b.scene.extent;
    std::ptr::eq(a, b) || is_alike && a.scene.nodes.iter().map(place).eq(b.scene.nodes.iter().map(place))
}

impl Rig {
    fn update(&mut self, store: &Store, screen: Screen) {
        let Some(shown) = &store.shown else { return };
        let (frame, scene) = (&shown.frame, &shown.frame.scene);
        let function = Some((shown.run.job.document, shown.run.overview.options.function.clone()));
        let is_new_function = self.function != function;
        if is_new_function {
            *self = Self { function, command: store.camera.0, ..Self::default() };
        }
        let has_moved = self.frame.replace(frame.clone()).is_none_or(|last| !is_same_picture(&last, frame));
        let is_resized = std::mem::replace(&mut self.screen, screen) != screen;
        if is_new_function || (has_moved || is_resized) && !store.view.free_camera {
            self.camera.follow(scene, screen);
            self.gliding = !is_new_function;
        }
        self.camera.set_screen(scene, screen);

        let wanted = wanted(store, frame);
        let is_newly_wanted = std::mem::replace(&mut self.wanted, wanted) != wanted;
        let node = wanted.and_then(|it| {
            let own = it.node.and_then(|id| scene.node(id));
            own.or_else(|| scene.nodes.iter().find(|node| it.covers(None, node.source_line)))
        });
        // The change outranks a selection that has merely come along from the step before.
        let has_change = has_moved && scene.nodes.iter().any(SceneNode::is_changed) && store.moved && !is_resized;
        if let Some(node) = node.filter(|_| (is_newly_wanted || has_moved || is_resized) && !has_change) {
            self.camera.include(node.rect);
            self.gliding = !is_new_function;
        }
        if std::mem::replace(&mut self.command, store.camera.0) != store.camera.0 {
            self.camera.obey(store.camera.1, scene);
            self.gliding = true;
        }
    }
}

/// What the pointer rests on in another pane, or else the selection.
fn wanted(store: &Store, frame: &Frame) -> Option<Spotlight> {
    let pointed = store.dwelling_outside(Part::Graph);
    let selected = store.selection().map(|selection| Spotlight { node: Some(selection.node), line: None });
    pointed.map(|it| Spotlight { node: frame.pointed.or(it.node), ..it }).or(selected)
}

#[hook]
pub fn use_camera(store: &Store, canvas: &NodeRef) -> Controls {
    let size = use_size(canvas);
    let screen = use_screen(store, size, Action::Screen);

    let (rig, dragged) = (use_mut_ref(Rig::default), use_mut_ref(|| false));
    let gestures = Gestures { rig: rig.clone(), dragged: dragged.clone(), redraw: use_force_update() };
    use_effect_with(canvas.clone(), move |canvas| {
        let listeners = canvas.cast::<Element>().map(|canvas| gestures.listen(&canvas));
        || drop(listeners)
    });

    // The camera moves in the same render as the scene, so no frame is painted with one and not the other.
    let mut rig = rig.borrow_mut();
    if let Some(screen) = screen {
        rig.update(store, screen);
    }
    Controls { camera: rig.camera, gliding: rig.gliding, dragged }
}

/// Dragging pans, and two fingers or the wheel zoom.
#[derive(Clone)]
struct Gestures {
    rig: Rc<RefCell<Rig>>,
    dragged: Rc<RefCell<bool>>,
    redraw: UseForceUpdateHandle,
}

type Pointers = BTreeMap<i32, Point>;

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Gestures {
    fn listen(&self, canvas: &Element) -> Vec<EventListener> {
        let pointers = Rc::new(RefCell::new(Pointers::new()));
        let on = |name: &'static str| {
            let (gestures, element, pointers) = (self.clone(), canvas.clone(), pointers.clone());
            EventListener::new_with_options(
                canvas,
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    gestures.handle(name, &element, event.unchecked_ref(), &mut pointers.borrow_mut());
                },
            )
        };
        ["wheel", "pointerdown", "pointermove", "pointerup", "pointercancel"].map(on).into()
    }

    fn handle(&self, name: &str, canvas: &Element, event: &PointerEvent, pointers: &mut Pointers) {
        let at = || {
            let bounds = canvas.get_bounding_client_rect();
            (f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top())
        };
        match name {
            "wheel" => self.turn_wheel(event.unchecked_ref(), at()),
            "pointerdown" => {
                pointers.insert(event.pointer_id(), at());
                *self.dragged.borrow_mut() = false;
            }
            "pointermove" if pointers.is_empty() || event.buttons() == 0 => pointers.clear(),
            "pointermove" => self.drag(canvas, event.pointer_id(), at(), pointers),
            _ => drop(pointers.remove(&event.pointer_id())),
        }
    }

    fn turn_wheel(&self, wheel: &WheelEvent, at: Point) {
        wheel.prevent_default();
        let pixels = wheel.delta_y() * if wheel.delta_mode() == 0 { 1.0 } else { 30.0 };
        let speed = if wheel.ctrl_key() { 0.01 } else { 0.002 };
        self.steer(|camera| camera.zoom((-pixels * speed).clamp(-0.5, 0.5).exp(), at));
    }

    fn drag(&self, canvas: &Element, id: i32, at: Point, pointers: &mut Pointers) {
        let is_drag = |&from: &Point| *self.dragged.borrow() || distance(from, at) > SLACK;
        let Some(from) = pointers.get(&id).copied().filter(is_drag) else { return };
        pointers.insert(id, at);
        *self.dragged.borrow_mut() = true;
        canvas.set_pointer_capture(id).ok();
        match pointers.iter().find(|(other, _)| **other != id) {
            Some((_, &other)) => {
                self.steer(|camera| camera.zoom(distance(at, other).max(1.0) / distance(from, other).max(1.0), other))
            }
            None => self.steer(|camera| camera.pan((at.0 - from.0, at.1 - from.1))),
        }
    }

    fn steer(&self, movement: impl FnOnce(&mut Camera)) {
        let mut rig = self.rig.borrow_mut();
        if rig.camera.scale > 0.0 {
            movement(&mut rig.camera);
            rig.gliding = false;
            drop(rig);
            self.redraw.force_update();
        }
    }
}
