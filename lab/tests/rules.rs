//! Each rule's example, run for real with the rule and without it.

use lanescope_core::{Target, explore, optimise, rules};
use lanescope_lab::execute::{Case, Plan, faults};
use lanescope_lab::options;

#[test]
fn each_example_runs_right_with_its_rule_on_and_off() {
    let (mut found, mut left_out) = (Vec::new(), Vec::new());
    for &target in Target::ALL {
        let (mut on, mut off) = (Vec::new(), Vec::new());
        for (index, rule) in rules().into_iter().enumerate().filter(|(_, rule)| rule.target == Some(target)) {
            let example = explore(&rule.example, &options(target)).unwrap();
            let (own, text) = (format!("@{}(", example.trace().functions[0]), example.text(0));
            let variables = rule.example.lines().filter(|line| line.starts_with('@'));
            let variables: String = variables.flat_map(|line| [line, "\n"]).collect();
            // Nothing says what an unknown callee gives, any result will do for poison, and a stand-in does not run.
            let is_call = |line: &str| line.contains("call ") && !line.contains("@llvm.") && !line.contains(" asm ");
            let calls = text.lines().any(is_call);
            let optimised = optimise(&rule.example, &options(target)).unwrap().text;
            if calls
                || example.trace().problem.is_some()
                || optimised.lines().any(|line| line.starts_with("  ret ") && line.ends_with(" poison"))
            {
                left_out.push(rule.id);
                continue;
            }
            let case = |name: String| {
                let text = format!("; {}\n{variables}{}", rule.id, text.replace(&own, &format!("@{name}(")));
                Case::new(name, text, false)
            };
            on.push(case(format!("on{index}")));
            if rule.optional {
                let mut without = case(format!("off{index}"));
                without.options.disabled.push(rule.id);
                off.push(without);
            }
        }
        for cases in [on, off] {
            found.extend(faults(Plan { target, inputs: 64, beside_llvm: false, support: "" }, &cases).unwrap());
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
    assert!(left_out.len() <= 5, "{left_out:?}");
}
