//! The graph on screen, as a file that stands alone.

use crate::browser;
use lanescope_viewer::scene::{Rect, Scene};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlImageElement, Url, XmlSerializer};

const STYLE: &str =
    concat!(include_str!("../../../../static/styles/theme.css"), include_str!("../../../../static/styles/graph.css"));
const MARGIN: i32 = 20;
/// Browsers refuse a canvas with a longer side.
const LONGEST_SIDE: f64 = 8000.0;

fn frame(scene: &Scene) -> Rect {
    let bounds = scene.bounds().unwrap_or_default();
    Rect {
        left: bounds.left - MARGIN,
        top: bounds.top - MARGIN,
        right: bounds.right + MARGIN,
        bottom: bounds.bottom + MARGIN,
    }
}

pub fn svg(scene: &Scene, dark: bool) -> Result<String, JsValue> {
    let svg: Element =
        browser::element("#dag").ok_or("the graph is not on screen")?.clone_node_with_deep(true)?.unchecked_into();
    let frame = frame(scene);
    svg.set_attribute("viewBox", &format!("{} {} {} {}", frame.left, frame.top, frame.width(), frame.height()))?;
    svg.set_attribute("width", &frame.width().to_string())?;
    svg.set_attribute("height", &frame.height().to_string())?;
    svg.set_attribute("data-theme", if dark { "dark" } else { "light" })?;
    svg.set_attribute("style", "background:var(--canvas)")?;
    svg.first_element_child().ok_or("the graph is empty")?.remove_attribute("style")?;
    let style = browser::document().create_element_ns(Some("http://www.w3.org/2000/svg"), "style")?;
    style.set_text_content(Some(STYLE));
    svg.prepend_with_node_1(&style)?;
    // XML cannot hold control characters at all.
    Ok(XmlSerializer::new()?.serialize_to_string(&svg)?.replace(|c: char| c.is_control() && c != '\n', " "))
}

/// As a data URL.
pub async fn png(scene: &Scene, dark: bool) -> Result<String, JsValue> {
    let url = Url::create_object_url_with_blob(&browser::blob(&svg(scene, dark)?, "image/svg+xml"))?;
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
