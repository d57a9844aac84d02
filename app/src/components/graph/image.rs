//! The graph on screen, as a file that stands alone.

use crate::browser;
use lanescope_viewer::layout::Rect;
use lanescope_viewer::scene::Scene;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlImageElement, Url, XmlSerializer};

const MARGIN: i32 = 20;
/// Browsers refuse a canvas with a longer side.
const LONGEST_SIDE: f64 = 8000.0;

/// Few programs but browsers know CSS variables, so these properties are written out as attributes.
const INHERITED: [&str; 12] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-dasharray",
    "stroke-linecap",
    "font-family",
    "font-size",
    "font-weight",
    "text-anchor",
    "text-decoration",
];

fn frame(scene: &Scene) -> Rect {
    scene.bounds().unwrap_or_default().grown(MARGIN)
}

fn computed(element: &Element, property: &str) -> Result<String, JsValue> {
    browser::window().get_computed_style(element)?.ok_or("the graph has no style")?.get_property_value(property)
}

/// Gives a copy the look that its original has on screen. `inherited` holds the parent's values.
fn write_style(original: &Element, copy: &Element, inherited: &[String]) -> Result<(), JsValue> {
    let values = INHERITED.iter().map(|property| computed(original, property)).collect::<Result<Vec<_>, _>>()?;
    for (index, (property, value)) in INHERITED.iter().zip(&values).enumerate() {
        if inherited.get(index) != Some(value) {
            copy.set_attribute(property, value)?;
        }
    }
    if let Some(place) = copy.get_attribute("style").as_deref().and_then(|style| style.strip_prefix("transform:")) {
        copy.set_attribute("transform", &place.replace("px", ""))?;
    }
    copy.remove_attribute("style")?;
    let children =
        |parent: &Element| std::iter::successors(parent.first_element_child(), Element::next_element_sibling);
    children(original).zip(children(copy)).try_for_each(|(original, copy)| write_style(&original, &copy, &values))
}

pub fn svg(scene: &Scene) -> Result<String, JsValue> {
    let original = browser::document().get_element_by_id("dag").ok_or("the graph is not on screen")?;
    let svg: Element = original.clone_node_with_deep(true)?.unchecked_into();
    write_style(&original, &svg, &[])?;
    svg.first_element_child().ok_or("the graph is empty")?.remove_attribute("transform")?;

    let frame = frame(scene);
    let ground = browser::document().create_element_ns(Some("http://www.w3.org/2000/svg"), "rect")?;
    for (name, value) in [("x", frame.left), ("y", frame.top), ("width", frame.width()), ("height", frame.height())] {
        ground.set_attribute(name, &value.to_string())?;
    }
    let pane = original.closest(".graph")?.ok_or("the graph is not on screen")?;
    ground.set_attribute("fill", &computed(&pane, "background-color")?)?;
    svg.prepend_with_node_1(&ground)?;
    svg.set_attribute("viewBox", &format!("{} {} {} {}", frame.left, frame.top, frame.width(), frame.height()))?;
    svg.set_attribute("width", &frame.width().to_string())?;
    svg.set_attribute("height", &frame.height().to_string())?;
    // XML cannot hold control characters at all.
    Ok(XmlSerializer::new()?.serialize_to_string(&svg)?.replace(|c: char| c.is_control() && c != '\n', " "))
}

/// As a data URL.
pub async fn png(scene: &Scene) -> Result<String, JsValue> {
    let url = Url::create_object_url_with_blob(&browser::blob(&svg(scene)?, "image/svg+xml"))?;
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;
    let (width, height) = (f64::from(frame(scene).width()), f64::from(frame(scene).height()));
    let scale = (LONGEST_SIDE / width.max(height)).min(2.0);
    let canvas: HtmlCanvasElement = browser::document().create_element("canvas")?.unchecked_into();
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or("the browser gives no canvas")?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width * scale, height * scale)?;
    Url::revoke_object_url(&url)?;
    canvas.to_data_url()
}
