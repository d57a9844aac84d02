//! Random well-typed functions, heavy in shuffles, bitcasts, undefined lanes, selects, memory, loops and calls.
//!
//! Values are made on demand, from the result backwards, so nearly every instruction matters. Divisors, shift counts,
//! lane indices and addresses are kept in range, so most runs have defined behaviour.

mod aggregates;
mod composites;
mod constants;
mod expressions;
mod linking;
mod masked;
mod predicated;
mod statements;

use crate::execute::Case;
use crate::intrinsics::{self, Intrinsic};
use crate::types::Ty;
use fastrand::Rng;
use lanescope_core::{Options, Target};

/// This many seeds in a row have the same options, and so share one run of the assembler.
const SEEDS_PER_OPTIONS: u64 = 10;

pub struct Generator {
    intrinsics: Vec<Intrinsic>,
    target: Target,
    /// The ids of the rules that can be switched off.
    optional: Vec<String>,
}

impl Generator {
    pub fn new(target: Target) -> Self {
        let optional = lanescope_core::rules().into_iter().filter(|rule| rule.optional).map(|rule| rule.id).collect();
        let intrinsics = intrinsics::of(target).into_iter().filter(|each| !each.is_unknown).collect();
        Self { intrinsics, target, optional }
    }

    /// For the engine's own tests, whose `Target` is not the type that this crate sees.
    pub fn for_target_named(name: &str) -> Option<Self> {
        Target::named(name).map(Self::new)
    }

    /// Half of the seeds have all rules. The others lack a few, many or most of the optional ones, and half of
    /// those lack InstCombine too.
    pub fn options(&self, seed: u64) -> Options {
        let mut random = Rng::with_seed(!(seed / SEEDS_PER_OPTIONS));
        let mut options = crate::options(self.target);
        options.intel = random.bool() && self.target.has_intel_syntax();
        let percent = [0, 0, 0, 5, 30, 90][random.usize(..6)];
        options.disabled = self.optional.iter().filter(|_| random.u32(..100) < percent).cloned().collect();
        options.skip_instcombine = percent > 0 && random.bool();
        options
    }

    /// The same seed always gives the same function.
    pub fn function(&self, seed: u64) -> Case {
        let mut random = Rng::with_seed(seed);
        let (odd, fuel) = (random.u32(..4) == 0, random.i32(2..30));
        let (values, favourites, slots, text, globals) = Default::default();
        let mut body = Body {
            generator: self,
            name: format!("f{seed}"),
            globals,
            random,
            odd,
            fuel,
            favourites,
            values,
            slots,
            text,
            names: 0,
            block: "entry".into(),
        };
        body.favourites = (0..body.random.u32(1..4)).map(|_| body.new_type()).collect();

        let count = if body.random.u32(..12) == 0 { body.random.usize(8..20) } else { body.random.usize(1..5) };
        let mut params = vec!["ptr %p".to_owned(), "ptr %q".to_owned(), "i64 %n".to_owned()];
        for index in 0..count {
            let ty = body.argument_type(index);
            params.push(format!("{ty} {}%a{index}", body.extension(ty)));
            body.values.push((ty, format!("%a{index}")));
        }
        let returns = Some(body.any_type()).filter(is_returnable).unwrap_or(Ty::float(64));
        body.declare_slots();
        body.statements(2);
        body.fuel = body.fuel.max(3);
        let result = body.compute(returns);
        let extension = body.extension(returns);
        let Body { name, globals, text, .. } = body;
        let attributes = crate::platform::of(self.target).extensions;
        let header = format!("define {extension}{returns} @{name}({}){attributes}", params.join(", "));
        let text = format!("{globals}{header} {{\nentry:\n{text}  ret {returns} {result}\n}}\n");
        Case { name, text, links: false, options: self.options(seed) }
    }
}

/// On x86, three doubles come back partly on the x87 stack, which we refuse. And when lanes that are not whole bytes
/// come back through memory, llc-22's caller does not read them as its own callee writes them.
fn is_returnable(&ty: &Ty) -> bool {
    ty != Ty::float(64).times(3) && (ty.count < 4 || ty.bits == 1 || ty.bits.is_multiple_of(8))
}

/// A function that is being written.
struct Body<'a> {
    generator: &'a Generator,
    name: String,
    /// What stands before it in its module.
    globals: String,
    random: Rng,
    /// It may use lane counts and widths that no register has.
    odd: bool,
    /// Roughly how many more instructions it may have.
    fuel: i32,
    /// The types that it keeps coming back to, so that its values meet.
    favourites: Vec<Ty>,
    /// The values that dominate the place being written, with their names.
    values: Vec<(Ty, String)>,
    slots: Vec<(Ty, String)>,
    text: String,
    names: u32,
    block: String,
}

impl Body<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.random.u32(..times) == 0
    }

    fn extension(&mut self, ty: Ty) -> &'static str {
        if ty.count == 0 && matches!(ty.bits, 1 | 8 | 16) { self.pick(&["", "zeroext ", "signext "]) } else { "" }
    }

    fn lane_type(&mut self) -> Ty {
        if self.odd && self.one_in(4) {
            let any = self.random.u32(1..=128);
            return Ty::int(self.pick(&[1, 1, 2, 3, 4, 7, 12, 24, 33, 48, 65, 96, 128, 128, any, any]));
        }
        self.pick(&[Ty::int(8), Ty::int(16), Ty::int(32), Ty::int(32), Ty::int(64), Ty::float(32), Ty::float(64)])
    }

    /// A number of lanes of this type.
    fn lane_count(&mut self, lane: Ty) -> u32 {
        let full = (128 / lane.bits.next_power_of_two().max(8)).max(1);
        match self.random.u32(..12) {
            _ if lane.bits > 64 => self.random.u32(1..3),
            0..4 if self.odd => self.pick(&[1, 2, 3, 3, 5, 6, 7, 9, 12]),
            4 | 5 => (full / 2).max(2),
            6 => 2 * full,
            7 => self.pick(&[2, 4, 4, 8]),
            8 if crate::platform::of(self.generator.target).has_groups => (self.pick(&[2, 4, 4, 8]) * full).min(64),
            8..11 if crate::platform::has(self.generator.target, "avx2") => self.pick(&[2, 2, 2, 2, 4]) * full,
            _ => full,
        }
    }

    fn new_type(&mut self) -> Ty {
        let lane = self.lane_type();
        if self.one_in(5) || lane.bits > 64 { lane } else { lane.times(self.lane_count(lane)) }
    }

    fn any_type(&mut self) -> Ty {
        let favourite = self.favourites[self.random.usize(..self.favourites.len())];
        match self.random.u32(..8) {
            0 => self.new_type(),
            1 => favourite.lane(),
            _ => favourite,
        }
    }

    /// llc-22, which is on the other side of each call, crashes on a `<3 x float>` on the stack of AArch64.
    fn argument_type(&mut self, index: usize) -> Ty {
        let ty = self.any_type();
        if ty == Ty::float(32).times(3) && index > 0 { ty.times(4) } else { ty }
    }

    fn fresh_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn line(&mut self, text: &str) {
        self.text += &format!("  {text}\n");
    }

    /// Writes an instruction whose value is not offered to others.
    fn hidden(&mut self, text: &str) -> String {
        let name = self.fresh_name("%v");
        self.line(&format!("{name} = {text}"));
        name
    }

    fn emit(&mut self, ty: Ty, text: &str) -> String {
        let name = self.hidden(text);
        self.values.push((ty, name.clone()));
        name
    }

    /// A value of this type: one that exists, a constant, or a new one.
    fn value(&mut self, ty: Ty) -> String {
        let existing: Vec<usize> = (0..self.values.len()).filter(|&index| self.values[index].0 == ty).collect();
        if !existing.is_empty() && (self.fuel <= 0 || self.random.u32(..5) < 2) {
            let index = self.pick(&existing).max(self.pick(&existing));
            return self.values[index].1.clone();
        }
        match self.random.u32(..10) {
            0 => self.constant(ty),
            _ if self.fuel > 0 => self.compute(ty),
            _ => self.convert(ty).unwrap_or_else(|| self.load(ty)),
        }
    }

    /// A value with its type before it.
    fn typed(&mut self, ty: Ty) -> String {
        format!("{ty} {}", self.value(ty))
    }

    /// A scalar integer, with its type, for a place in which poison would be undefined behaviour. Most come from `%n`.
    fn steady(&mut self, ty: Ty) -> String {
        if self.one_in(5) {
            return self.typed(ty);
        }
        let shift = self.random.u32(..4);
        let shifted = self.hidden(&format!("lshr i64 %n, {shift}"));
        format!("{ty} {}", if ty.bits == 64 { shifted } else { self.hidden(&format!("trunc i64 {shifted} to {ty}")) })
    }

    /// The second operand of an operation, which is often a constant.
    fn operand(&mut self, ty: Ty) -> String {
        if self.one_in(3) { self.constant(ty) } else { self.value(ty) }
    }
}
