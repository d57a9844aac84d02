//! Function names as their authors wrote them.

pub fn is_mangled(name: &str) -> bool {
    name.starts_with("_Z") || name.starts_with("_R")
}

/// Each name with its plain form, which is the name itself if it cannot be read.
pub fn demangle_each(names: Vec<String>) -> Vec<(String, String)> {
    let with_plain = |name: String| {
        let plain = demangle(&name).unwrap_or_else(|| name.clone());
        (name, plain)
    };
    names.into_iter().map(with_plain).collect()
}

/// Rust's older scheme is also a valid C++ name, so it is tried first.
fn demangle(name: &str) -> Option<String> {
    let text = match rustc_demangle::try_demangle(name) {
        Ok(rust) => format!("{rust:#}"),
        Err(_) => cpp_demangle::Symbol::new(name).ok()?.demangle().ok()?,
    };
    Some(crate::clip(&text, 160))
}
