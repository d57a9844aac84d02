//! The functions that generated code calls.
//!
//! `@pick2.NAME` overwrites every register that it may, and gives back its argument 2. LLVM compiles it for the real
//! run. The interpreter knows no callee, so it runs a model in which each such call is that argument.

use crate::types::{Ty, ty};
use std::collections::BTreeMap;

pub const PICK: &str = "@pick";

struct Call<'a> {
    /// `%name = `.
    assignment: &'a str,
    /// The convention and the result's type.
    returns: &'a str,
    /// Without [`PICK`].
    name: &'a str,
    picked: usize,
    /// Each type, its extension, and the value.
    arguments: Vec<(Ty, &'a str, &'a str)>,
}

impl<'a> Call<'a> {
    fn on(line: &'a str) -> Option<Self> {
        let (assignment, rest) = line.split_once("call ")?;
        let (returns, rest) = rest.split_once(PICK)?;
        let (name, arguments) = rest.trim_end().strip_suffix(')')?.split_once('(')?;
        let picked = name.split('.').next()?.parse().ok()?;
        let arguments = outside_brackets(arguments, ',').into_iter().map(argument).collect();
        Some(Self { assignment, returns, name, picked, arguments })
    }
}

fn argument(text: &str) -> (Ty, &str, &str) {
    let text = text.trim_start();
    let written = outside_brackets(text, ' ')[0];
    let rest = text[written.len()..].trim_start();
    let extension = ["zeroext ", "signext "].into_iter().find(|word| rest.starts_with(word)).unwrap_or_default();
    (ty(written), extension, &rest[extension.len()..])
}

fn outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let separates = |each: char| {
        depth += i32::from("<(".contains(each)) - i32::from(">)".contains(each));
        depth == 0 && each == separator
    };
    text.split(separates).collect()
}

/// The IR of the callees of these modules.
pub fn definitions<'a>(modules: impl Iterator<Item = &'a str>) -> String {
    let define = |call: Call<'a>| {
        let param = |(index, (ty, extension, _)): (usize, &(Ty, &str, &str))| format!("{ty} {extension}%a{index}");
        let params: Vec<String> = call.arguments.iter().enumerate().map(param).collect();
        let body = format!("call void @lab_clobber()\n  ret {} %a{}", call.arguments[call.picked].0, call.picked);
        (
            call.name,
            format!("define {}{PICK}{}({}) nounwind {{\n  {body}\n}}\n", call.returns, call.name, params.join(", ")),
        )
    };
    let by_name: BTreeMap<&str, String> = modules.flat_map(str::lines).filter_map(Call::on).map(define).collect();
    by_name.into_values().collect::<String>() + "declare void @lab_clobber()\n"
}

/// The module as the interpreter must see it, if it has such calls.
pub fn model(module: &str) -> Option<String> {
    let line = |line: &str| match Call::on(line) {
        Some(Call { assignment, picked, arguments, .. }) => {
            let (ty, _, value) = arguments[picked];
            format!("{assignment}bitcast {ty} {value} to {ty}\n")
        }
        None => format!("{line}\n"),
    };
    module.contains(PICK).then(|| module.lines().map(line).collect())
}
