//! What the benchmarks compile.

use crate::execute::merge;
use crate::options;
use crate::types::ty;
use anyhow::Result;
use fastrand::Rng;
use lanescope_core::{Target, assemble, decode};
use std::path::Path;

/// A module, and what to call it.
pub struct Sample {
    pub name: String,
    pub text: String,
    /// It is only for the targets that have this feature.
    pub needs: Option<&'static str>,
}

impl Sample {
    pub fn compiles_for(&self, target: Target) -> bool {
        // Another target's intrinsic may fold to a shuffle here, and still stop `llc`.
        let families = [("x86_64", "@llvm.x86."), ("aarch64", "@llvm.aarch64.")];
        let levels = [("ssse3", "@llvm.x86.ssse3"), ("sse4.1", "@llvm.x86.sse41"), ("avx2", "@llvm.x86.avx")];
        families.iter().all(|&(owner, prefix)| owner == target.architecture() || !self.text.contains(prefix))
            && levels
                .iter()
                .all(|&(feature, prefix)| crate::platform::has(target, feature) || !self.text.contains(prefix))
            && self.needs.is_none_or(|feature| crate::platform::has(target, feature))
            && assemble(&self.text, &options(target)).is_ok_and(|output| output.problems.is_empty())
    }

    /// Its text for a module of many: its symbols and types have `index` in their names, and it sets nothing else.
    fn apart(&self, index: usize) -> String {
        let is_setting = |line: &&str| {
            ["target ", "source_filename", "attributes ", "!", "$"].iter().any(|start| line.starts_with(start))
        };
        let lines = self.text.lines().filter(|line| !is_setting(line)).map(|line| {
            let code = line.split(", !").next().unwrap_or_default().split(' ');
            code.filter(|word| !word.starts_with('#') && *word != "comdat").collect::<Vec<_>>().join(" ") + "\n"
        });
        let text = lines.collect::<String>().replace("%struct.", &format!("%struct.s{index}_"));
        text.replace('@', &format!("@s{index}_"))
            .replace(&format!("@s{index}_llvm."), "@llvm.")
            .replace(&format!("@s{index}_\""), &format!("@\"s{index}_"))
    }
}

/// The samples as one module, in which the symbols of sample `n` start with `sn_`.
pub fn module(samples: &[&Sample]) -> String {
    let texts: Vec<String> = samples.iter().enumerate().map(|(index, sample)| sample.apart(index)).collect();
    merge(texts.iter().map(String::as_str))
}

/// The module of the samples that compile for a target, and how many they are.
pub fn module_for(target: Target, samples: &[&Sample]) -> (String, usize) {
    let usable: Vec<&Sample> = samples.iter().copied().filter(|sample| sample.compiles_for(target)).collect();
    (module(&usable), usable.len())
}

/// Every .ll file in a folder and below it.
pub fn folder(path: &Path) -> Result<Vec<Sample>> {
    let mut paths = std::fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut samples = Vec::new();
    for path in paths {
        if path.is_dir() {
            samples.extend(folder(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            samples.push(Sample { name, text: decode(&std::fs::read(&path)?)?, needs: None });
        }
    }
    Ok(samples)
}

/// Random shuffles of one or two vectors of 128 or 256 bits, or of one and zeros, some with undefined lanes.
pub fn shuffles(seed: u64, count: usize, bits: u32) -> Vec<Sample> {
    let mut random = Rng::with_seed(seed);
    let types = ["<16 x i8>", "<8 x i16>", "<4 x i32>", "<4 x float>", "<2 x i64>", "<2 x double>"].map(ty);
    let types = types.map(|ty| ty.times(bits / ty.bits));
    let sample = |_| {
        let (ty, second) = (types[random.usize(..6)], ["poison", "%b", "%b", "zeroinitializer"][random.usize(..4)]);
        let (reach, holes) = (if second == "poison" { ty.count } else { 2 * ty.count }, random.u32(..3) == 0);
        let lanes: Vec<String> = (0..ty.count)
            .map(|_| if holes && random.u32(..3) == 0 { "poison".into() } else { random.u32(..reach).to_string() })
            .collect();
        let shuffle =
            format!("shufflevector {ty} %a, {ty} {second}, <{} x i32> <i32 {}>", ty.count, lanes.join(", i32 "));
        let text = format!("define {ty} @shuffle({ty} %a, {ty} %b) {{\n  %r = {shuffle}\n  ret {ty} %r\n}}\n");
        Sample {
            name: format!("{ty} of %a and {second}: {}", lanes.join(" ")),
            text,
            needs: (bits > 128).then_some("avx2"),
        }
    };
    (0..count).map(sample).collect()
}

pub type Shape = fn(usize) -> String;

/// Inputs that grow with a number.
pub const SHAPES: [(&str, Shape); 7] = [
    ("lane-load chain", lane_loads),
    ("shuffle chain", shuffle_chain),
    ("insert/extract chain", insert_chain),
    ("many blocks", many_blocks),
    ("many exits", many_exits),
    ("many functions", many_functions),
    ("many variables", many_variables),
];

/// A function that takes `%v0` through `count` steps. Step `n` makes `%vn` from the one before.
fn chain(params: &str, count: usize, step: impl Fn(usize, usize) -> String, end: &str) -> String {
    let steps: String = (1..=count).map(|next| step(next - 1, next)).collect();
    format!("define <4 x i32> @chain(<4 x i32> %v0, {params}) {{\nb0:\n{steps}{end}  ret <4 x i32> %v{count}\n}}\n")
}

/// Every load is a candidate for a post-increment.
pub fn lane_loads(count: usize) -> String {
    let step = |i: usize, n: usize| {
        format!(
            "  %x{n} = load i32, ptr %p{i}\n  %w{n} = insertelement <4 x i32> %v{i}, i32 %x{n}, i64 {}\n  \
             %v{n} = mul <4 x i32> %w{n}, %v{i}\n  %p{n} = getelementptr i8, ptr %p{i}, i64 %step\n",
            n % 4
        )
    };
    chain("ptr %p0, i64 %step, ptr %end", count, step, &format!("  store ptr %p{count}, ptr %end\n"))
}

/// Loads, arithmetic, choices and shuffles, in `count` instructions rounded to ten. The first line ends in `100`.
pub fn everyday(count: usize) -> String {
    let step = |i: usize, n: usize| {
        format!(
            "  %k{n} = add i32 %k, {}\n  %p{n} = getelementptr <4 x i32>, ptr %p, i64 {n}\n  \
             %x{n} = load <4 x i32>, ptr %p{n}\n  %y{n} = insertelement <4 x i32> %x{n}, i32 %k{n}, i64 {}\n  \
             %r{n} = shufflevector <4 x i32> %y{n}, <4 x i32> %v{i}, <4 x i32> <i32 0, i32 4, i32 {}, i32 7>\n  \
             %s{n} = shufflevector <4 x i32> %r{n}, <4 x i32> poison, <4 x i32> <i32 2, i32 3, i32 1, i32 0>\n  \
             %m{n} = mul <4 x i32> %s{n}, %x{n}\n  %c{n} = icmp slt <4 x i32> %m{n}, %v{i}\n  \
             %l{n} = select <4 x i1> %c{n}, <4 x i32> %m{n}, <4 x i32> %v{i}\n  %v{n} = sub <4 x i32> %l{n}, %y{n}\n",
            100 * n,
            n % 4,
            1 + n % 3
        )
    };
    chain("ptr %p, i32 %k", count / 10, step, "")
}

fn shuffle_chain(count: usize) -> String {
    let masks = ["1, i32 4, i32 3, i32 2", "3, i32 2, i32 0, i32 1", "0, i32 1, i32 6, i32 2"];
    let step = |i: usize, n: usize| {
        let other = format!("%v{}", i.saturating_sub(1));
        format!("  %v{n} = shufflevector <4 x i32> %v{i}, <4 x i32> {other}, <4 x i32> <i32 {}>\n", masks[n % 3])
    };
    chain("i32 %unused", count, step, "")
}

fn insert_chain(count: usize) -> String {
    let step = |i: usize, n: usize| {
        format!(
            "  %x{n} = extractelement <4 x i32> %v{i}, i64 {}\n  %y{n} = mul i32 %x{n}, %k\n  \
             %v{n} = insertelement <4 x i32> %v{i}, i32 %y{n}, i64 {}\n",
            (n + 1) % 4,
            n % 4
        )
    };
    chain("i32 %k", count, step, "")
}

fn many_blocks(count: usize) -> String {
    let step = |i: usize, n: usize| {
        format!(
            "  %c{n} = icmp ult i32 %k, {n}\n  br i1 %c{n}, label %a{n}, label %b{n}\na{n}:\n  \
             %w{n} = add <4 x i32> %v{i}, %v0\n  br label %b{n}\nb{n}:\n  \
             %v{n} = phi <4 x i32> [ %w{n}, %a{n} ], [ %v{i}, %b{i} ]\n"
        )
    };
    chain("i32 %k", count, step, "")
}

/// They meet in one wide phi.
fn many_exits(count: usize) -> String {
    let step = |i: usize, n: usize| {
        format!(
            "  %w{n} = mul <4 x i32> %w{i}, %v0\n  %c{n} = icmp eq i32 %k, {n}\n  br i1 %c{n}, label %end, label %b{n}\nb{n}:\n"
        )
    };
    let incoming: String = (0..count).map(|i| format!("[ %w{}, %b{i} ], ", i + 1)).collect();
    let end = format!("  br label %end\nend:\n  %v{count} = phi <4 x i32> {incoming}[ %v0, %b{count} ]\n");
    chain("<4 x i32> %w0, i32 %k", count, step, &end)
}

fn many_variables(count: usize) -> String {
    let pair =
        |n| format!("@g{n} = global i32 {n}\ndefine i32 @get{n}() {{\n  %r = load i32, ptr @g{n}\n  ret i32 %r\n}}\n");
    (0..count).map(pair).collect()
}

fn many_functions(count: usize) -> String {
    (0..count).map(|index| lane_loads(2).replace("@chain", &format!("@chain{index}"))).collect()
}
