//! Pan and zoom. The camera follows the step, but moves only when it must, and never so far out that text is lost.

use super::super::widgets::use_size;
use crate::state::{CameraCommand, Store};
use gloo_events::{EventListener, EventListenerOptions};
use lanescope_viewer::protocol::Frame;
use lanescope_viewer::scene::{Life, Rect};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const MARGIN: f64 = 18.0;
/// The legend and the tools lie over this much of the bottom.
const FOOT: f64 = 30.0;
const READABLE: f64 = 0.82;
const LARGEST_FIT: f64 = 1.15;
const PRESENTING: f64 = 1.45;
const VIEW_GRID: f64 = 100.0;

fn is_phone() -> bool {
    crate::browser::window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width < 500.0)
}

type Point = (f64, f64);

#[derive(Clone, Copy, Default)]
struct Camera {
    offset: Point,
    /// Zero until there is something to look at.
    scale: f64,
    size: Point,
    /// The user chose the scale.
    zoomed: bool,
    gliding: bool,
}

impl Camera {
    fn room(&self) -> Point {
        (self.size.0 - 2.0 * MARGIN, self.size.1 - 2.0 * MARGIN - FOOT)
    }

    /// The part of the scene that is in view, with a margin, rounded outwards so that it seldom changes.
    fn view(&self) -> Rect {
        let cell = |screen: f64, offset: f64| ((screen - offset) / self.scale.max(0.01) / VIEW_GRID).floor();
        let [left, top, right, bottom] = [
            cell(0.0, self.offset.0) - 1.0,
            cell(0.0, self.offset.1) - 1.0,
            cell(self.size.0, self.offset.0) + 2.0,
            cell(self.size.1, self.offset.1) + 2.0,
        ]
        .map(|cell| (cell * VIEW_GRID) as i32);
        Rect { left, top, right, bottom }
    }

    fn scale_for(&self, rect: Rect) -> f64 {
        (self.room().0 / f64::from(rect.width().max(1))).min(self.room().1 / f64::from(rect.height().max(1)))
    }

    fn centre_on(&mut self, rect: Rect) {
        self.offset.0 = (self.size.0 - f64::from(rect.left + rect.right) * self.scale) / 2.0;
        self.offset.1 = (self.size.1 - FOOT - f64::from(rect.top + rect.bottom) * self.scale) / 2.0;
    }

    /// Pans as little as brings the rectangle into view, or if it is larger than the view, as fills the view with it.
    fn include(&mut self, rect: Rect) {
        let along = |offset: f64, low: i32, high: i32, room: f64| {
            let (a, b) = (MARGIN - f64::from(low) * self.scale, MARGIN + room - f64::from(high) * self.scale);
            offset.clamp(a.min(b), a.max(b))
        };
        self.offset = (
            along(self.offset.0, rect.left, rect.right, self.room().0),
            along(self.offset.1, rect.top, rect.bottom, self.room().1),
        );
    }

    fn zoom(&mut self, factor: f64, about: Point) {
        let factor = (self.scale * factor).clamp(0.05, 4.0) / self.scale;
        self.offset = (about.0 - (about.0 - self.offset.0) * factor, about.1 - (about.1 - self.offset.1) * factor);
        self.scale *= factor;
        self.zoomed |= factor != 1.0;
    }

    fn follow(&mut self, frame: &Frame, anew: bool, magnification: f64) {
        let Some(whole) = frame.scene.bounds() else { return };
        let around = |test: &dyn Fn(&lanescope_viewer::scene::SceneNode) -> bool| {
            Rect::around(frame.scene.nodes.iter().filter(|node| test(node)).map(|node| node.rect))
        };
        let touched = around(&|node| node.is_touched());
        // On a phone, seeing the whole change matters more than its size.
        let least = if is_phone() { 0.65 } else { READABLE * magnification.sqrt() };
        if !self.zoomed {
            let fitting = self.scale_for(whole).clamp(least, LARGEST_FIT * magnification);
            self.scale = if anew { fitting } else { self.scale.min(fitting) };
        }
        if anew {
            self.centre_on(
                touched.filter(|_| self.scale_for(whole) < self.scale).unwrap_or(Rect { bottom: whole.top, ..whole }),
            );
            if self.scale_for(whole) >= self.scale {
                self.centre_on(whole);
            }
        }
        let heart = around(&|node| node.life == Life::New).filter(|&rect| self.scale_for(rect) >= self.scale);
        [Some(whole), touched, heart].into_iter().flatten().for_each(|rect| self.include(rect));
    }

    fn obey(&mut self, command: CameraCommand, whole: Option<Rect>) {
        match (command, whole) {
            (CameraCommand::Fit, Some(whole)) => {
                self.scale = self.scale_for(whole).clamp(0.02, 2.0);
                self.zoomed = self.scale < READABLE;
                self.centre_on(whole);
            }
            (CameraCommand::Zoom(factor), Some(_)) => self.zoom(factor, (self.size.0 / 2.0, self.size.1 / 2.0)),
            (CameraCommand::Pan(x, y), _) => self.offset = (self.offset.0 + x, self.offset.1 + y),
            (_, None) => {}
        }
    }
}

pub struct Controls {
    pub transform: String,
    pub view: Rect,
    pub gliding: bool,
    /// The last press of the pointer was a drag, not a click.
    pub dragged: Rc<RefCell<bool>>,
}

/// What the camera last reacted to.
#[derive(Default)]
struct Seen {
    frame: Option<Rc<Frame>>,
    loads: u32,
    command: Option<u32>,
    presenting: bool,
}

#[hook]
pub fn use_camera(store: &Store, canvas: &NodeRef) -> Controls {
    let size = use_size(canvas);
    let (shared, seen, dragged) = (use_mut_ref(Camera::default), use_mut_ref(Seen::default), use_mut_ref(|| false));
    let redraw = use_force_update();
    let (moved, flag) = (shared.clone(), dragged.clone());
    use_effect_with(canvas.clone(), move |canvas| {
        let listeners = canvas.cast::<Element>().map(|canvas| listen(&canvas, moved, flag, redraw));
        || drop(listeners)
    });

    // The camera moves in the same render as the scene, so no frame is painted with one and not the other.
    let (mut camera, mut seen) = (shared.borrow_mut(), seen.borrow_mut());
    if let Some(frame) = store.frame.as_ref().filter(|_| size.0 > 0.0) {
        let last = seen.frame.replace(frame.clone());
        let first = last.is_none();
        let is_new = last.as_ref().is_none_or(|last| !Rc::ptr_eq(last, frame));
        let stepped = last.as_ref().is_none_or(|last| {
            (last.step, last.shown_refusal, &last.scene.nodes.len())
                != (frame.step, frame.shown_refusal, &frame.scene.nodes.len())
        });
        let reloaded = is_new && std::mem::replace(&mut seen.loads, store.loads) != store.loads;
        let resized = std::mem::replace(&mut camera.size, size) != size
            || std::mem::replace(&mut seen.presenting, store.presenting) != store.presenting;
        camera.zoomed &= !reloaded;
        let anew = first || reloaded || is_new && frame.scene.fresh;
        if first || reloaded || !store.view.free_camera && (anew || stepped || resized) {
            camera.follow(
                frame,
                anew || resized && frame.selection.is_none(),
                if store.presenting { PRESENTING } else { 1.0 },
            );
            camera.gliding = !first && !reloaded;
        }
        let selected =
            frame.scene.nodes.iter().find(|node| frame.selection.as_ref().is_some_and(|it| it.node == node.id));
        if let Some(node) = selected.filter(|_| resized || is_new && !stepped) {
            camera.include(node.rect);
            camera.gliding = true;
        }
        if seen.command.replace(store.camera.0).is_some_and(|last| last != store.camera.0) {
            camera.obey(store.camera.1, frame.scene.bounds());
            camera.gliding = true;
        }
    }
    let transform =
        format!("transform:translate({:.1}px,{:.1}px) scale({:.3})", camera.offset.0, camera.offset.1, camera.scale);
    Controls { transform, view: camera.view(), gliding: camera.gliding, dragged }
}

/// Dragging pans, and two fingers or the wheel zoom.
fn listen(
    canvas: &Element,
    camera: Rc<RefCell<Camera>>,
    dragged: Rc<RefCell<bool>>,
    redraw: UseForceUpdateHandle,
) -> Vec<EventListener> {
    let pointers = Rc::new(RefCell::new(BTreeMap::<i32, Point>::new()));
    let on = |name: &'static str| {
        let (element, camera, dragged, pointers, redraw) =
            (canvas.clone(), camera.clone(), dragged.clone(), pointers.clone(), redraw.clone());
        EventListener::new_with_options(canvas, name, EventListenerOptions::enable_prevent_default(), move |event| {
            let (mouse, id) =
                (event.unchecked_ref::<MouseEvent>(), || event.unchecked_ref::<PointerEvent>().pointer_id());
            if name == "pointermove" && (pointers.borrow().is_empty() || mouse.buttons() == 0) {
                return pointers.borrow_mut().clear();
            }
            let bounds = element.get_bounding_client_rect();
            let at = (f64::from(mouse.client_x()) - bounds.left(), f64::from(mouse.client_y()) - bounds.top());
            let (mut moved, mut pointers) = (*camera.borrow(), pointers.borrow_mut());
            let distance = |a: Point, b: Point| (a.0 - b.0).hypot(a.1 - b.1);
            match name {
                "wheel" => {
                    event.prevent_default();
                    let wheel = event.unchecked_ref::<WheelEvent>();
                    let pixels = wheel.delta_y() * if wheel.delta_mode() == 0 { 1.0 } else { 30.0 };
                    moved.zoom((-pixels * if mouse.ctrl_key() { 0.01 } else { 0.002 }).clamp(-0.5, 0.5).exp(), at);
                }
                "pointerdown" => {
                    pointers.insert(id(), at);
                    return *dragged.borrow_mut() = false;
                }
                "pointermove" => {
                    let Some(from) =
                        pointers.get(&id()).copied().filter(|&from| *dragged.borrow() || distance(from, at) > 4.0)
                    else {
                        return;
                    };
                    pointers.insert(id(), at);
                    *dragged.borrow_mut() = true;
                    element.set_pointer_capture(id()).ok();
                    match pointers.iter().find(|(other, _)| **other != id()) {
                        Some((_, &other)) => {
                            moved.zoom(distance(at, other).max(1.0) / distance(from, other).max(1.0), other)
                        }
                        None => moved.offset = (moved.offset.0 + at.0 - from.0, moved.offset.1 + at.1 - from.1),
                    }
                }
                _ => return pointers.retain(|&other, _| other != id()),
            }
            if camera.borrow().scale > 0.0 {
                *camera.borrow_mut() = Camera { gliding: false, ..moved };
                redraw.force_update();
            }
        })
    };
    ["wheel", "pointerdown", "pointermove", "pointerup", "pointercancel"].map(on).into()
}
