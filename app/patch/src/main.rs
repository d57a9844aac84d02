//! `lanescope-patch OLD NEW PATCH` writes a bsdiff patch in a zlib stream, which `app/src/program.rs` applies.
//!
//! Both wasm modules hold the compiler, and its two copies differ only in function numbers and addresses. So the patch is
//! half the size of the gzipped module. It is compressed here, since servers leave files of unknown types as they are.

use std::io::{Error, Result};

fn main() -> Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [old, new, output] = &paths[..] else { return Err(Error::other("usage: lanescope-patch OLD NEW PATCH")) };
    let mut patch = Vec::new();
    bsdiff::diff(&std::fs::read(old)?, &std::fs::read(new)?, &mut patch)?;
    std::fs::write(output, miniz_oxide::deflate::compress_to_vec_zlib(&patch, 9))
}
