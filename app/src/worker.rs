//! A worker. Each message from the page is a request about a run, perhaps with a file, and gets one reply.

use js_sys::{Array, Uint8Array};
use lanescope_core::Diagnostic;
use lanescope_viewer::ReadFile;
use lanescope_viewer::protocol::{Message, Reply, Request, RunNumber, decode, encode};
use wasm_bindgen::JsCast;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

const CHUNK: f64 = 4.0 * 1024.0 * 1024.0;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &Message) {
    scope().post_message(&Uint8Array::from(&encode(message)[..])).expect("bytes can be posted");
}

fn read_chunk(file: &Blob, offset: &mut f64) -> Result<Option<Vec<u8>>, Diagnostic> {
    if *offset >= file.size() {
        return Ok(None);
    }
    post(&Message::Progress((*offset * 100.0 / file.size()) as u32));
    let slice = file.slice_with_f64_and_f64(*offset, *offset + CHUNK);
    let buffer = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
    let buffer =
        buffer.map_err(|_| Diagnostic::new("the file cannot be read").hint("if it has changed, open it again"))?;
    *offset += CHUNK;
    Ok(Some(Uint8Array::new(&buffer).to_vec()))
}

pub fn serve(mut answer: impl FnMut(RunNumber, Request, ReadFile) -> Reply + 'static) {
    std::panic::set_hook(Box::new(|panic| post(&Message::Panicked(panic.to_string()))));
    let on_message = move |event: &web_sys::Event| {
        let parts: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
        let (file, mut offset) = (parts.get(1).dyn_into::<Blob>().ok(), 0.0);
        let read = &mut || file.as_ref().map_or(Ok(None), |file| read_chunk(file, &mut offset));
        post(&match decode(&Uint8Array::new(&parts.get(0)).to_vec()) {
            Ok((run, request)) => Message::Reply(run, answer(run, request, read)),
            Err(error) => Message::Panicked(error),
        });
    };
    gloo_events::EventListener::new(&scope(), "message", on_message).forget();
    post(&Message::Ready);
}
