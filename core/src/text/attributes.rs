//! Attributes, and the other words around a definition, a parameter or a call.
//!
//! Ignoring is opt-in. A word is honoured in [`Parser::apply`], or stands in one of the two lists here, or else no code
//! is made for what has it.

use super::Result;
use super::lexer::Tok;
use super::parser::Parser;
use crate::graph::{Demands, Extension, Linkage, PAGE_BYTES, Protector, Visibility};
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// What code may do without. Strings have their quotes.
const IGNORED: [&str; 7] = [
    // Promises about a value, which only allow more.
    "noalias captures nocapture nofree returned nonnull dereferenceable dereferenceable_or_null \
     readnone readonly writeonly writable initializes dead_on_unwind dead_on_return allocalign allocptr immarg \
     elementtype byref noext",
    // Promises about a function.
    r#"memory argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly mustprogress willreturn norecurse
       nosync nounwind nocallback speculatable nocreateundeforpoison nodivergencesource allockind allocsize vscale_range
       "alloc-family" "alloc-variant-zeroed" "modular-format" "vector-function-abi-variant" "no-trapping-math"
       "no-infs-fp-math" "no-nans-fp-math" "no-signed-zeros-fp-math" "unsafe-fp-math" "approx-func-fp-math"
       "less-precise-fpmad" "correctly-rounded-divide-sqrt-fp-math" "reciprocal-estimates" "uniform-work-group-size""#,
    // Limits on what we never do: inline, outline, merge or copy calls, make tail calls or jump tables, know the C
    // library, or take null for no address.
    r#"alwaysinline noinline inlinehint nooutline nomerge noduplicate convergent builtin nobuiltin null_pointer_is_valid
       "null-pointer-is-valid" "no-builtins" "no-jump-tables" "disable-tail-calls" "no-inline-line-tables" "nooutline"
       "instcombine-no-verify-fixpoint" "indirect-tls-seg-refs" "no-realign-stack" "no-stack-arg-probe""#,
    // How hard to try, and for which processor.
    r#"cold hot minsize optsize optnone optdebug optforfuzzing nonlazybind "tune-cpu" "prefer-vector-width"
       "min-legal-vector-width" "stack-protector-buffer-size" "warn-stack-size" "dontcall-warn" "fmv-features""#,
    // Tables for debuggers, profilers and unwinders, which we never write, and instrumentation that is switched off.
    r#"uwtable "frame-pointer" "no-frame-pointer-elim" "no-frame-pointer-elim-non-leaf" noprofile skipprofile nocf_check
       nosanitize_bounds nosanitize_coverage disable_sanitizer_instrumentation no_sanitize_address no_sanitize_hwaddress
       sanitize_address_dyninit "sign-return-address-key" "use-sample-profile""#,
    // Defaults, what means nothing in an ELF file, and the dots that stand for attributes in a shortened report.
    "ccc default dso_preemptable unnamed_addr local_unnamed_addr dllimport dllexport ...",
    // Metadata on a definition that only describes it.
    "!dbg !prof !type !vcall_visibility !section_prefix !annotation !callback !srcloc !PGOFuncName !guid",
];

/// What we cannot do for a function's own code, though a call of that function is like any other.
const OF_THE_BODY: &str = r#"naked prefix prologue gc partition alignstack noimplicitfloat jumptable safestack
    shadowcallstack speculative_load_hardening fn_ret_thunk_extern hybrid_patchable presplitcoroutine coro_elide_safe
    coro_only_destroy_when_complete sanitize_address sanitize_memory sanitize_thread sanitize_hwaddress sanitize_memtag
    sanitize_type sanitize_realtime sanitize_realtime_blocking sanitize_numerical_stability sanitize_alloc_token
    "stackrealign" "split-stack" "patchable-function" "patchable-function-entry" "patchable-function-prefix"
    "zero-call-used-regs" "sign-return-address" "branch-target-enforcement" "guarded-control-stack" "fentry-call"
    "instrument-function-entry" "instrument-function-entry-inlined" "instrument-function-exit" "function-instrument"
    "instrument-function-exit-inlined" "xray-instruction-threshold" "stack-probe-size" "target-features" "thunk"
    !kcfi_type !func_sanitize !pcsections"#;

fn is_ignored(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| IGNORED.iter().flat_map(|list| list.split_whitespace()).collect());
    WORDS.contains(word) || word.starts_with("\"no-builtin-")
}

/// A feature that takes registers away from us.
fn forbids_registers(feature: &str) -> bool {
    let reserves = feature.starts_with("+reserve-") || feature.starts_with("+call-saved-");
    feature == "+soft-float" || reserves && feature != "+reserve-x18"
}

/// What the words in one place say. A `usize` is a token.
#[derive(Clone, Copy, Default)]
pub struct Attributes {
    pub extension: Option<Extension>,
    pub noundef: Option<usize>,
    pub range: Option<usize>,
    /// The word `nofpclass`.
    pub classes: Option<usize>,
    pub no_return: Option<usize>,
    pub fast: bool,
    /// The strings after `"target-features"` and `"target-cpu"`.
    pub features: Option<usize>,
    pub processor: Option<usize>,
    pub demands: Demands,
    pub strict_floats: Option<usize>,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dso_local: bool,
    /// A variable has no initialiser here.
    pub external: bool,
    pub externally_initialized: bool,
    pub thread_local: bool,
    pub is_result: bool,
    /// The word `byval`.
    pub by_value: Option<usize>,
    /// The word `alignstack`, with its number.
    pub stack_align: Option<(usize, u8)>,
    pub align: Option<u32>,
    pub section: Option<usize>,
    /// The group's name, or the word `comdat` if that is the symbol's own.
    pub comdat: Option<usize>,
    /// The first word that keeps us from making a definition.
    pub refused: Option<usize>,
    /// The first word that keeps us from making a call.
    pub refused_in_call: Option<usize>,
}

impl Attributes {
    /// Adds what an attribute group can hold.
    fn include(&mut self, group: &Attributes) {
        let demands = &mut self.demands;
        demands.no_red_zone |= group.demands.no_red_zone;
        demands.probes |= group.demands.probes;
        demands.protector = demands.protector.max(group.demands.protector);
        demands.odd_floats |= group.demands.odd_floats;
        self.no_return = self.no_return.or(group.no_return);
        self.features = self.features.or(group.features);
        self.processor = self.processor.or(group.processor);
        self.strict_floats = self.strict_floats.or(group.strict_floats);
        self.align = self.align.max(group.align);
        self.stack_align = self.stack_align.or(group.stack_align);
        self.inherit_refusals(group);
    }

    pub fn inherit_refusals(&mut self, other: &Attributes) {
        self.refused = self.refused.or(other.refused);
        self.refused_in_call = self.refused_in_call.or(other.refused_in_call);
    }
}

impl Parser<'_> {
    /// Reads attributes until `stop`, or until something that cannot be one.
    pub fn attributes(&mut self, stop: impl Fn(&Self) -> bool) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        while matches!(self.peek().kind, Tok::Word | Tok::String) && !stop(self) {
            if self.token(self.at + 1).kind == Tok::Global && self.token(self.at + 2).first == b'(' && !self.sees_type()
            {
                // Only the result's type can stand before the function's name.
                break;
            }
            self.attribute(&mut attributes)?;
        }
        Ok(attributes)
    }

    /// Reads one word with its value, a reference to a group, or a metadata attachment.
    pub fn attribute(&mut self, attributes: &mut Attributes) -> Result<()> {
        let (token, kind) = (self.at, self.peek().kind);
        let word = self.take();
        if kind == Tok::Hash {
            self.groups.get(word).inspect(|group| attributes.include(group));
            return Ok(());
        }
        let is_bracketed = self.sees(b'(');
        let takes_value = matches!(word, "align" | "cc" | "section" | "partition" | "gc" | "code_model");
        let has_value = self.eat(b'=') || is_bracketed || takes_value;
        let value = has_value.then_some(self.at + usize::from(is_bracketed));
        if kind == Tok::Metadata {
            self.skip_metadata()?;
        } else if word == "align" && !is_bracketed {
            attributes.align = Some(self.alignment()?);
        } else if has_value {
            self.skip()?;
        }
        if !self.apply(token, value, attributes) && !is_ignored(word) {
            attributes.refused.get_or_insert(token);
            if !OF_THE_BODY.split_whitespace().any(|each| each == word) {
                attributes.refused_in_call.get_or_insert(token);
            }
        }
        Ok(())
    }

    /// False for a word that is not honoured.
    fn apply(&self, token: usize, value: Option<usize>, attributes: &mut Attributes) -> bool {
        let text = value.map_or("", |value| self.text_at(value).trim_matches('"'));
        match self.text_at(token) {
            "zeroext" => attributes.extension = Some(Extension::Zero),
            "signext" => attributes.extension = Some(Extension::Sign),
            "noundef" => attributes.noundef = Some(token),
            "range" => attributes.range = Some(token),
            "nofpclass" => attributes.classes = Some(token),
            "noreturn" => attributes.no_return = Some(token),
            "fastcc" => attributes.fast = true,
            "align" => {}
            "sret" => attributes.is_result = true,
            "byval" => attributes.by_value = Some(token),
            "alignstack" => {
                attributes.stack_align = text.parse().ok().map(|align| (token, align));
                return attributes.stack_align.is_some();
            }
            "cc" | "addrspace" => return text == "0",
            "code_model" => return text == "small",

            "private" | "internal" => attributes.linkage = Linkage::Local,
            "weak" | "weak_odr" | "linkonce" | "linkonce_odr" => attributes.linkage = Linkage::Weak,
            "common" => attributes.linkage = Linkage::Common,
            "available_externally" => attributes.linkage = Linkage::Borrowed,
            "extern_weak" => (attributes.linkage, attributes.external) = (Linkage::Weak, true),
            "external" => attributes.external = true,
            "dso_local" => attributes.dso_local = true,
            "hidden" => attributes.visibility = Visibility::Hidden,
            "protected" => attributes.visibility = Visibility::Protected,
            "externally_initialized" => attributes.externally_initialized = true,
            "thread_local" => attributes.thread_local = true,
            "section" => attributes.section = value,
            "comdat" => attributes.comdat = value.or(Some(token)),

            "noredzone" => attributes.demands.no_red_zone = true,
            "ssp" | "sspstrong" => attributes.demands.protector = Protector::WithSlots,
            "sspreq" => attributes.demands.protector = Protector::Always,
            "\"probe-stack\"" => attributes.demands.probes = true,
            "\"stack-probe-size\"" => return text.parse().is_ok_and(|bytes: u32| bytes >= PAGE_BYTES),
            "strictfp" => (attributes.strict_floats, attributes.demands.odd_floats) = (Some(token), true),
            "\"denormal-fp-math\"" | "\"denormal-fp-math-f32\"" => {
                attributes.demands.odd_floats |= text.split(',').any(|mode| mode != "ieee");
            }
            "\"target-cpu\"" => attributes.processor = value,
            "\"target-features\"" => {
                attributes.features = value;
                return !text.split(',').any(forbids_registers);
            }
            // Older versions of clang spell out what is switched off.
            _ => return matches!(text, "false" | "none" | "skip") && self.token(token).kind == Tok::String,
        }
        true
    }

    /// Reads `attributes #0 = { … }`, after its first word.
    pub fn attribute_group(&mut self) -> Result<()> {
        let (name, mut group) = (self.take(), Attributes::default());
        self.expect(b'=')?;
        self.expect(b'{')?;
        while !self.eat(b'}') {
            if !matches!(self.peek().kind, Tok::Word | Tok::String) {
                return Err(self.expected("an attribute or `}`"));
            }
            self.attribute(&mut group)?;
        }
        self.groups.insert(name, group);
        Ok(())
    }
}
