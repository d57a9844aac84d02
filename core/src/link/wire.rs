//! Text to fragment and back: `v1.`, then zlib in URL-safe base64.

use crate::Diagnostic;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

const FORMAT: u32 = 1;
/// The largest source, and room for the settings.
const EXPANDED_LIMIT: usize = crate::MAX_SOURCE_BYTES + (64 << 10);

pub fn pack(payload: &str) -> String {
    let mut bytes = miniz_oxide::deflate::compress_to_vec_zlib(payload.as_bytes(), 9);
    // Zero padding makes the link end in `A`. A final `-` or `_` would be taken for punctuation.
    bytes.resize((bytes.len() / 3 + 1) * 3, 0);
    format!("v{FORMAT}.{}", URL_SAFE_NO_PAD.encode(bytes))
}

pub fn unpack(text: &str) -> Result<String, Diagnostic> {
    let text = repair(text);
    let (format, rest) = locate(&text).ok_or_else(|| {
        Diagnostic::new("this link holds no Lanescope state").hint("the part from `#v1.` onwards is missing")
    })?;
    if format != FORMAT {
        let message = format!("this link is in format {format}, and this Lanescope reads format {FORMAT}");
        return Err(Diagnostic::new(message).hint("open it with a newer Lanescope"));
    }
    let mut digits: Vec<u8> =
        rest.bytes().take_while(|&c| c.is_ascii_alphanumeric() || c == b'-' || c == b'_').collect();
    let length = digits.len();
    digits.resize(length.next_multiple_of(4), b'A');
    let damaged = || Diagnostic::new("this link is damaged: some of its characters were changed or lost");
    let mut bytes = URL_SAFE_NO_PAD.decode(digits).map_err(|_| damaged())?;
    bytes.truncate(length * 3 / 4);
    let expanded = decompress_to_vec_zlib_with_limit(&bytes, EXPANDED_LIMIT).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            Diagnostic::new(format!("this link expands to more than the limit of {} MiB", EXPANDED_LIMIT >> 20))
        }
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => {
            Diagnostic::new(format!("this link is cut short after {length} characters"))
                .hint("copy the whole link again, or ask its author for the trace file")
        }
        _ => damaged(),
    })?;
    String::from_utf8(expanded).map_err(|_| damaged())
}

/// The format number, and what follows its dot.
pub fn locate(text: &str) -> Option<(u32, &str)> {
    text.split('#').skip(usize::from(text.contains('#'))).find_map(|fragment| {
        let (format, rest) = fragment.strip_prefix('v')?.split_once('.')?;
        Some((format.parse().ok()?, rest))
    })
}

/// Undoes percent-encoding (even twice over), line wrapping, quoting and Markdown's backslashes.
pub fn repair(text: &str) -> String {
    let decode = |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    let mut text = decode(&decode(text));
    text.retain(|c| !c.is_whitespace() && !matches!(c, '>' | '\\' | '\u{ad}' | '\u{200b}'));
    text
}
