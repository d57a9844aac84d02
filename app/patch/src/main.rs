//! `lanescope-patch PAGE ANALYST PACKED PATCH` writes the two wasm modules as they are downloaded, each in a zlib stream.
//!
//! The page's module is packed with Zopfli, which is 5% better than a server's gzip. `Trunk.toml` has the script that
//! unpacks it. Both modules hold the compiler, and its two copies differ only in function numbers and addresses. So the
//! analyst's is a bsdiff patch to the page's, of half the size, which `app/src/program.rs` applies.

use std::fs::{self, File};
use std::io::{Error, Result};
use std::num::NonZero;

/// More rounds take longer, and gain only a few hundred bytes each.
const ROUNDS: NonZero<u64> = NonZero::new(3).unwrap();

fn main() -> Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [page, analyst, packed_path, patch_path] = &paths[..] else {
        return Err(Error::other("usage: lanescope-patch PAGE ANALYST PACKED PATCH"));
    };
    let page = fs::read(page)?;
    let options = zopfli::Options { iteration_count: ROUNDS, ..Default::default() };
    zopfli::compress(options, zopfli::Format::Zlib, &page[..], File::create(packed_path)?)?;
    let mut patch = Vec::new();
    bsdiff::diff(&page, &fs::read(analyst)?, &mut patch)?;
    fs::write(patch_path, miniz_oxide::deflate::compress_to_vec_zlib(&patch, 9))
}
